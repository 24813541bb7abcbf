#include "boundary.hpp"

using namespace navkiln;
using namespace navkiln::c_api;

NavkilnStatus navkiln_save(const NavkilnMeshes* meshes, const char* file) {
  return guarded([&] { need(meshes, "meshes")->meshes.save(path_of(file)); });
}

NavkilnStatus navkiln_save_bytes(const NavkilnMeshes* meshes, void** bytes, size_t* size) {
  return guarded([&] { give_bytes(need(meshes, "meshes")->meshes.to_bytes(), bytes, size); });
}
