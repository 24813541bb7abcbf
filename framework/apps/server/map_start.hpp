#pragma once

#include <filesystem>
#include <map>
#include <navkiln/mesh_stream.hpp>
#include <navkiln/world_edit.hpp>
#include <string>
#include <variant>
#include <vector>

namespace navkiln::server {

using MapMeshes = std::variant<MeshSet, MeshStream>;

// What a map's planner has saved, by agent. For an agent that has no file, it prepares as usual.
using PreparedFiles = std::map<std::string, std::filesystem::path>;

// What a map starts with, beside its meshes.
struct MapStart {
  std::vector<WorldEdit> edits;  // in force on the map, and so on each new instance
  PreparedFiles prepared;
};

}  // namespace navkiln::server
