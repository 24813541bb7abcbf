#include "transforms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <navkiln/kit/portable_math.hpp>
#include <numbers>
#include <utility>

#include "random.hpp"

namespace navkiln::levels {

Vec3 Placement::operator()(Vec3 point) const {
  const double radians = yaw * std::numbers::pi / 180;
  double sine = kit::sin(radians);
  double cosine = kit::cos(radians);
  if (std::fmod(yaw, 90) == 0) {
    sine = std::round(sine);
    cosine = std::round(cosine);
  }
  return offset +
         Vec3{cosine * point.x + sine * point.z, point.y, cosine * point.z - sine * point.x};
}

Scene placed(Scene scene, const Placement& placement) {
  for (Vec3& vertex : scene.vertices) vertex = placement(vertex);
  for (Volume& volume : scene.volumes) {
    for (Vec3& point : volume.outline) point = placement(point);
    volume.bottom += placement.offset.y;
    volume.top += placement.offset.y;
  }
  return scene;
}

Scene shuffled(Scene scene, std::uint64_t seed) {
  Random random(seed);
  for (std::size_t left = scene.triangles.size(); left > 1; --left) {
    std::swap(scene.triangles[left - 1], scene.triangles[random.below(left)]);
  }
  for (SceneTriangle& triangle : scene.triangles) {
    auto& corners = triangle.vertices;
    std::rotate(corners.begin(), corners.begin() + random.below(3), corners.end());
  }
  return scene;
}

std::string to_obj(const Scene& scene) {
  std::string text;
  for (const Vec3 vertex : scene.vertices) {
    text += fmt::format("v {} {} {}\n", vertex.x, vertex.y, vertex.z);
  }
  PartId part;
  for (const SceneTriangle& triangle : scene.triangles) {
    if (triangle.part != part) {
      part = triangle.part;
      const bool named = scene.parts.holds(part) && !scene.parts[part].names.empty();
      text += fmt::format("o {}\n", named ? scene.parts[part].names.front() : "unnamed");
    }
    const auto& [a, b, c] = triangle.vertices;
    text += fmt::format("f {} {} {}\n", a.value + 1, b.value + 1, c.value + 1);
  }
  return text;
}

}  // namespace navkiln::levels
