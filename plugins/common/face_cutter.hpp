#pragma once

#include <cstddef>
#include <navkiln/scene.hpp>
#include <span>
#include <vector>

namespace navkiln::kit {

// Adds faces to a scene as triangles of the same winding: a fan if the face is convex, and else by
// clipping ears. Corners are judged along the face's mean normal, so it need not be flat.
class FaceCutter {
 public:
  explicit FaceCutter(Scene& scene) : scene_(scene) {}

  void add(std::span<const VertexId> corners, PartId part);

 private:
  struct Node {
    VertexId vertex;
    Vec3 point;  // from the face's first corner
    std::size_t before = 0;
    std::size_t after = 0;
    bool clipped = false;
  };

  void make_ring(std::span<const VertexId> corners);
  void clip_ears(PartId part);
  [[nodiscard]] double side(Vec3 a, Vec3 b, Vec3 c) const;
  [[nodiscard]] double bend(const Node& node) const;
  [[nodiscard]] bool doubles_back(const Node& node) const;
  [[nodiscard]] bool is_ear(const Node& tip) const;

  Scene& scene_;
  std::vector<Node> ring_;
  std::vector<std::size_t> dents_;  // the corners that are not convex: only they can spoil an ear
  Vec3 normal_;
};

}  // namespace navkiln::kit
