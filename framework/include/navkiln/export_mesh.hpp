#pragma once

#include <filesystem>
#include <navkiln/config.hpp>
#include <navkiln/export.hpp>
#include <navkiln/frame.hpp>
#include <navkiln/nav_mesh.hpp>
#include <navkiln/queries.hpp>
#include <span>
#include <string>
#include <vector>

namespace navkiln {

// Writes a mesh in the format of the file's extension, with any paths shown on it. Gives the
// writer's warnings, such as what the format could not hold.
NAVKILN_EXPORT std::vector<std::string> export_mesh(const NavMesh& mesh, Frame frame,
                                                    const std::filesystem::path& file,
                                                    const Config& config = {},
                                                    std::span<const Path> paths = {});

}  // namespace navkiln
