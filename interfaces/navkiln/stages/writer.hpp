#pragma once

#include <array>
#include <navkiln/diagram.hpp>
#include <navkiln/frame.hpp>
#include <navkiln/mesh_point.hpp>
#include <navkiln/mesh_queries.hpp>
#include <navkiln/nav_mesh.hpp>
#include <navkiln/plugin.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace navkiln {

// A path that did not reach its goal, with Y up.
struct FailedRoute {
  std::array<MeshPoint, 2> ends;  // the start and the goal; one that is off the mesh has no polygon

  // Where the ground that the start reaches comes closest to the ground that reaches the goal.
  std::optional<std::array<Vec3, 2>> gap;
};

struct WriteRequest {
  const NavMesh& mesh;
  Frame frame;                                // coordinates are written in the level's frame
  std::span<const std::vector<Vec3>> routes;  // paths to show on the mesh, with Y up
  const Diagram* diagram = nullptr;           // from `bake --dump` and `diff`, for pictures

  // On `mesh`, with its links attached as in a world. Null only with a diagram.
  const MeshQueries* queries = nullptr;

  std::span<const FailedRoute> failures;  // for a picture to explain
};

// Turns a mesh into a file's content, which the host saves. It throws `Error` if the format cannot
// hold this mesh.
class Writer : public Stage {
 public:
  static constexpr const char* stage = "writer";
  static constexpr std::uint32_t revision = 2;

  virtual std::string write(const WriteRequest& request, Context& context) const = 0;
};

}  // namespace navkiln
