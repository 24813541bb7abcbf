#pragma once

#include <cstddef>
#include <filesystem>
#include <navkiln/bake.hpp>
#include <navkiln/finished_mesh.hpp>
#include <string>
#include <vector>

namespace navkiln {

// One kind of change that an import made to what the file says.
struct Repair {
  std::string kind;     // such as "t_junctions"
  std::string summary;  // such as "T-junctions mended"
  std::size_t count = 0;
  Vec3 first;  // where it was first needed, in the level's frame
};

// `bake_ms` is the time from the file's content to the finished mesh.
struct ImportResult : BakeResult {
  std::vector<Repair> repairs;
};

// Makes a valid mesh, for the agent "default", from one that another tool made. Nothing is
// voxelized or eroded.
NAVKILN_EXPORT ImportResult import_file(const std::filesystem::path& file,
                                        const Config& config = {});

NAVKILN_EXPORT ImportResult import_mesh(const FinishedMesh& mesh, const Config& config = {});

}  // namespace navkiln
