#pragma once

#include <array>
#include <functional>
#include <memory>
#include <navkiln/context.hpp>
#include <navkiln/scene.hpp>
#include <string>
#include <vector>

#include "budget.hpp"
#include "placement.hpp"

// The scene graph of a glTF file, or of one that Assimp has read.
namespace navkiln::models {

struct Material {
  std::string name;
  bool two_sided = false;
};

struct Mesh {
  std::string name;
  Scene faces;  // a triangle's `part` is its slot, to which an instance binds a material
};

struct Instance {
  std::shared_ptr<const Mesh> mesh;
  std::function<Material(std::size_t slot)> material;
  std::vector<Placement> copies{Placement{}};  // each in the node's frame
  bool is_posed = false;                       // already in the file's frame: no node moves it
};

struct Node {
  std::string name;
  Placement placement;
  std::vector<Instance> instances;
  std::vector<std::size_t> children;
};

// Places every instance under `root`, which is no node of the file and does not count for depth.
// The worker has no context, and is ended rather than cancelled.
Scene flatten(const std::vector<Node>& nodes, std::size_t root, Budget& budget,
              const Context* context);

// The corners of a strip's triangle. Every second one is turned, so that all face the same way.
inline std::array<std::size_t, 3> strip_triangle(std::size_t index) {
  return {index + index % 2, index + 1 - index % 2, index + 2};
}

}  // namespace navkiln::models
