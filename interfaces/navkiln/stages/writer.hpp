#pragma once

#include <navkiln/diagram.hpp>
#include <navkiln/frame.hpp>
#include <navkiln/nav_mesh.hpp>
#include <navkiln/plugin.hpp>
#include <span>
#include <string>
#include <vector>

namespace navkiln {

struct WriteRequest {
  const NavMesh& mesh;
  Frame frame;                                // coordinates are written in the level's frame
  std::span<const std::vector<Vec3>> routes;  // paths to show on the mesh, with Y up
  const Diagram* diagram = nullptr;           // only `bake --dump` gives one, to the writer "png"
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
