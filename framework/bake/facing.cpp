#include "facing.hpp"

#include <algorithm>
#include <navkiln/kit/portable_math.hpp>
#include <numbers>

namespace navkiln {
namespace {

Slope slope_of(Vec3 normal) {
  // Most faces of a building are upright or level.
  const double aside = ground_dot(normal, normal);
  if (std::min(aside, std::abs(normal.y)) == 0) {
    return static_cast<Slope>(
        9000 * (1 + static_cast<int>(normal.y < 0) - static_cast<int>(normal.y > 0)));
  }
  const double angle = kit::atan2(std::sqrt(aside), normal.y);
  return static_cast<Slope>(std::rint(angle * (18000 / std::numbers::pi)));
}

}  // namespace

Facing facing_of(Vec3 normal, const Part& part) {
  const bool is_turned = part.two_sided && normal.y < 0;
  return {slope_of(is_turned ? normal * -1 : normal), is_turned};
}

void FaceAreas::add(const FaceAreas& more) {
  bounds.add(more.bounds);
  ground_area += more.ground_area;
  facing_up += more.facing_up;
  facing_down += more.facing_down;
  facing_other_up += more.facing_other_up;
  facing_other_down += more.facing_other_down;
}

FaceTally::FaceTally(const Scene& scene, Frame frame, const Agent& agent)
    : scene_(scene),
      least_rise_(kit::cos(agent.slope * std::numbers::pi / 180) * (1 - 1e-9)),
      other_up_(frame.up == Frame::Up::y ? 1 : -1),
      is_used_(scene.vertices.size(), 0) {}

Facing FaceTally::add(const SceneTriangle& triangle, Vec3 normal) {
  for (const VertexId vertex : triangle.vertices) is_used_[vertex] = 1;
  const Facing facing = facing_of(normal, scene_.parts[triangle.part]);
  if (facing.is_turned) normal = normal * -1;
  const double twice_area = length(normal);
  const auto area_if_flat = [&](double rise) {
    return twice_area * (0.5 * static_cast<int>(rise >= least_rise_ * twice_area));
  };
  sums_.ground_area += std::abs(normal.y) / 2;
  sums_.facing_up += area_if_flat(normal.y);
  sums_.facing_down += area_if_flat(-normal.y);
  sums_.facing_other_up += area_if_flat(other_up_ * normal.z);
  sums_.facing_other_down += area_if_flat(-other_up_ * normal.z);
  return facing;
}

FaceAreas FaceTally::areas() const {
  FaceAreas areas = sums_;
  for (const VertexId vertex : is_used_.ids()) {
    if (is_used_[vertex] != 0) areas.bounds.add(scene_.vertices[vertex]);
  }
  return areas;
}

FaceAreas face_areas_of(const Scene& scene, Frame frame, const Agent& agent) {
  FaceTally tally(scene, frame, agent);
  for (const SceneTriangle& triangle : scene.triangles) {
    tally.add(triangle, normal_of(scene, triangle));
  }
  return tally.areas();
}

}  // namespace navkiln
