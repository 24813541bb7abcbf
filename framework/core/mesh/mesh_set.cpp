#include <fmt/core.h>

#include <navkiln/error.hpp>
#include <navkiln/mesh_set.hpp>

#include "file_reading.hpp"

namespace navkiln {

MeshSet MeshSet::load(const std::filesystem::path& file) {
  return whole_or_refused(read_mesh_file(file), file.string());
}

MeshSet MeshSet::load(const MeshSource& source) {
  return whole_or_refused(read_mesh_file(source), source.name);
}

MeshSet MeshSet::load(const MeshSource& source, std::vector<DamagedTile>& damaged) {
  return whole_or_refused(read_mesh_file(source, &damaged), source.name);
}

const std::shared_ptr<const NavMesh>& MeshSet::mesh(const std::string& agent) const {
  std::string names;
  for (const auto& each : meshes) {
    if (each->agent.name == agent) return each;
    names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", each->agent.name);
  }
  throw Error(fmt::format("there is no mesh for the agent \"{}\"", agent),
              names.empty()
                  ? "the set is empty: bake a level first"
                  : fmt::format("choose from {}, or add [agents.{}] to the config and bake again",
                                names, agent));
}

}  // namespace navkiln
