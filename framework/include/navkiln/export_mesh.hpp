#pragma once

#include <filesystem>
#include <navkiln/config.hpp>
#include <navkiln/export.hpp>
#include <navkiln/frame.hpp>
#include <navkiln/mesh_set.hpp>
#include <navkiln/nav_mesh.hpp>
#include <navkiln/queries.hpp>
#include <span>
#include <string>
#include <vector>

namespace navkiln {

struct ExportOptions {
  std::string agent = "default";
  std::span<const Path> paths;  // to show on the mesh; a picture also shows why one failed
  PathOptions asked;            // with which they were found: its bans decide where a gap is
};

// Writes a mesh in the format of the file's extension, but never over one of the set's sources.
// Gives the writer's warnings, such as what the format could not hold.
NAVKILN_EXPORT std::vector<std::string> export_mesh(const MeshSet& meshes,
                                                    const std::filesystem::path& file,
                                                    const Config& config = {},
                                                    const ExportOptions& options = {});

// The same for a mesh on its own, which does not know its sources.
NAVKILN_EXPORT std::vector<std::string> export_mesh(const NavMesh& mesh, Frame frame,
                                                    const std::filesystem::path& file,
                                                    const Config& config = {},
                                                    std::span<const Path> paths = {});

}  // namespace navkiln
