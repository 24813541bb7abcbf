#pragma once

#include <navkiln/agent.hpp>
#include <navkiln/scene.hpp>
#include <navkiln/tile.hpp>

namespace navkiln {

// A triangle's normal, as long as twice its area.
inline Vec3 normal_of(const Scene& scene, const SceneTriangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return cross(scene.vertices[b] - scene.vertices[a], scene.vertices[c] - scene.vertices[a]);
}

struct Facing {
  Slope slope = 0;

  // A two-sided face that looks down is a floor, as if it were wound the other way.
  bool is_turned = false;
};

// A level's extent, and how much of it would be floor if it were taken one way or another.
struct FaceAreas {
  Bounds bounds;
  double ground_area = 0;
  double facing_up = 0;
  double facing_down = 0;
  double facing_other_up = 0;  // if the other axis were up
  double facing_other_down = 0;
};

// Finds how a scene's triangles face, and sums their areas as it goes.
class FaceTally {
 public:
  FaceTally(const Scene& scene, Frame frame, const Agent& agent);

  Facing add(const SceneTriangle& triangle, Vec3 normal);
  [[nodiscard]] FaceAreas areas() const;

 private:
  const Scene& scene_;
  double least_rise_;  // of a floor's unit normal
  double other_up_;
  Table<VertexId, std::uint16_t> is_used_;  // not bytes, which could alias the sums
  FaceAreas sums_;
};

FaceAreas face_areas_of(const Scene& scene, Frame frame, const Agent& agent);

}  // namespace navkiln
