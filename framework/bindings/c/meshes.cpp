#include "boundary.hpp"

using namespace navkiln;
using namespace navkiln::c_api;

NavkilnStatus navkiln_load(const char* file, NavkilnMeshes** meshes) {
  return guarded([&] {
    need(meshes, "meshes");
    *meshes = new NavkilnMeshes(MeshSet::load(path_of(file)));
  });
}

NavkilnStatus navkiln_load_bytes(const void* bytes, size_t size, NavkilnMeshes** meshes) {
  return guarded([&] {
    need(meshes, "meshes");
    *meshes = new NavkilnMeshes(MeshSet::load(MeshSource::memory(bytes_of(bytes, size))));
  });
}

NavkilnStatus navkiln_load_source(const NavkilnSource* source, NavkilnMeshes** meshes) {
  return guarded([&] {
    const MeshSource opened = source_of(source);
    need(meshes, "meshes");
    *meshes = new NavkilnMeshes(MeshSet::load(opened));
  });
}

NavkilnStatus navkiln_meshes_info(const NavkilnMeshes* meshes, NavkilnMeshesInfo* info) {
  return guarded([&] {
    const MeshSet& set = need(meshes, "meshes")->meshes;
    *need(info, "info") = {meshes->agents.data(), meshes->agents.size(), set.config.c_str(),
                           set.tiles.side};
  });
}

void navkiln_bytes_free(void* bytes) { ::operator delete(bytes); }

void navkiln_meshes_free(NavkilnMeshes* meshes) { delete meshes; }
