#pragma once

#include <navkiln/agent.hpp>
#include <navkiln/scene.hpp>
#include <navkiln/tile.hpp>

namespace navkiln {

inline std::array<Vec3, 3> corners_of(const Scene& scene, const SceneTriangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return {scene.vertices[a], scene.vertices[b], scene.vertices[c]};
}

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

Facing facing_of(Vec3 normal, const Part& part);

// A level's extent, and how much of it would be floor if it were taken one way or another.
struct FaceAreas {
  Bounds bounds;
  double ground_area = 0;
  double facing_up = 0;
  double facing_down = 0;
  double facing_other_up = 0;  // if the other axis were up
  double facing_other_down = 0;

  void add(const FaceAreas& more);
};

// The faces that are not upright, by their area seen from above and by their number. Whole numbers
// add up the same in any order.
struct Amount {
  std::int64_t area = 0;  // in 1/1024 of a cell's
  std::int64_t count = 0;

  static Amount of(double ground_area, double cell) {
    constexpr double largest = 1LL << 42;  // more than any level that can be baked
    const double size = std::min(std::abs(ground_area) * (1024 / (cell * cell)), largest);
    return size >= 1.0 / 1024 ? Amount{static_cast<std::int64_t>(size), 1} : Amount();
  }

  void add(const Amount& more, int times = 1) {
    area = static_cast<std::int64_t>(area + static_cast<std::uint64_t>(more.area) * times);
    count = static_cast<std::int64_t>(count + static_cast<std::uint64_t>(more.count) * times);
  }
  void raise_to(const Amount& other) {
    *this = {std::max(area, other.area), std::max(count, other.count)};
  }
  [[nodiscard]] bool is_at_least(const Amount& other) const {
    return area >= other.area && count >= other.count;
  }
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
