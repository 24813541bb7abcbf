#pragma once

#include <navkiln/export_mesh.hpp>
#include <optional>
#include <string>
#include <vector>

// What the program tells of a mesh's islands. Points are in the level's frame.
namespace navkiln {

// Where the ground that a path's start reaches comes closest to the ground that reaches its goal.
struct Gap {
  Vec3 from;  // on the start's side
  Vec3 to;
};

// One for each of the options' paths. A path has none if it arrived, if an end is off the mesh, or
// if there is a way.
std::vector<std::optional<Gap>> narrowest_gaps(const MeshSet& meshes, const Config& config,
                                               const ExportOptions& options);

// A point of few digits on each island, the largest first, that a query snaps to that island. It is
// on ground that the costs allow, if the island has any.
std::vector<Vec3> island_points(const MeshSet& meshes, const Config& config,
                                const std::string& agent);

}  // namespace navkiln
