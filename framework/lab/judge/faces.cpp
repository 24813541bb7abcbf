#include "faces.hpp"

#include <navkiln/kit/geometry/clipping.hpp>
#include <navkiln/kit/geometry/rings.hpp>
#include <numbers>

namespace navkiln::judge {
namespace {

// A face that leans less than one in a thousand is a wall whose corners were rounded.
constexpr double least_lean = 1e-3;

std::vector<Face> faces_of(const Scene& scene, double slope) {
  const double least_floor = std::cos(slope * std::numbers::pi / 180) - 1e-9;
  std::vector<Face> faces;
  for (const SceneTriangle& triangle : scene.triangles) {
    const auto& [a, b, c] = triangle.vertices;
    Face face{{scene.vertices[a], scene.vertices[b], scene.vertices[c]}};
    const Vec3 normal = cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]);
    if (!is_finite(normal) || length(normal) == 0) continue;
    const bool two_sided = triangle.part.valid() && scene.parts[triangle.part].two_sided;
    face.normal = normal * ((two_sided && normal.y < 0 ? -1 : 1) / length(normal));
    if (face.normal.y >= least_lean) {
      face.kind = face.normal.y >= least_floor ? Face::Kind::floor : Face::Kind::steep;
    }
    faces.push_back(face);
  }
  return faces;
}

std::vector<Bounds> boxes_of(std::span<const Face> faces) {
  std::vector<Bounds> boxes(faces.size());
  for (std::size_t i = 0; i < faces.size(); ++i) {
    for (const Vec3 corner : faces[i].corners) boxes[i].add(corner);
  }
  return boxes;
}

// An upright face has no inside seen from above, though rounding may give it one.
bool has_inside(const Face& face) { return std::abs(face.normal.y) > 1e-9; }

}  // namespace

Vec3 Face::nearest(Vec3 point) const {
  if (!has_inside(*this) || !kit::encloses(corners, point)) {
    return kit::nearest_on_border(corners, point);
  }
  return {point.x, height_on_plane(point, corners[0], corners[1], corners[2]), point.z};
}

std::optional<Vec3> Face::nearest_between(Vec3 point, double low, double high) const {
  const auto [bottom, top] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
  if (top < low || bottom > high) return std::nullopt;
  std::vector<Vec3> ring(corners.begin(), corners.end());
  std::vector<Vec3> spare;
  kit::clip_to_slab(ring, spare, &Vec3::y, low, high);
  if (ring.empty()) return std::nullopt;
  return has_inside(*this) && kit::encloses(ring, point) ? point
                                                         : kit::nearest_on_border(ring, point);
}

Faces::Faces(const Scene& scene, double slope)
    : faces_(faces_of(scene, slope)), tree_(boxes_of(faces_)) {}

FaceList Faces::touching(const Bounds& region) const {
  FaceList found;
  tree_.for_each_touching(region, [&](std::uint32_t index) { found.push_back(&faces_[index]); });
  return found;
}

}  // namespace navkiln::judge
