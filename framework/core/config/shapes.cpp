#include "shapes.hpp"

#include <algorithm>
#include <cmath>
#include <navkiln/kit/geometry/rings.hpp>
#include <navkiln/kit/portable_math.hpp>
#include <numbers>
#include <utility>

namespace navkiln {
namespace {

// Exact at quarter turns, where a box's sides can lie on cell borders.
std::pair<double, double> cosine_and_sine(double degrees) {
  const double rest = std::remainder(degrees, 90);
  std::pair result{kit::cos(rest * std::numbers::pi / 180),
                   kit::sin(rest * std::numbers::pi / 180)};
  const long quarters = std::lround(std::fmod(degrees - rest, 360) / 90) + 4;
  for (long i = 0; i < quarters % 4; ++i) result = {-result.second, result.first};
  return result;
}

Volume volume_of(const shape::Box& box, Frame frame) {
  const Vec3 centre = frame.from_level(box.centre);
  const Vec3 half = frame.from_level(box.size) * 0.5;
  const auto [cosine, sine] = cosine_and_sine(box.yaw);
  const Vec3 along_x = Vec3{cosine, 0, -sine} * half.x;
  const Vec3 along_z = Vec3{sine, 0, cosine} * std::abs(half.z);
  const Vec3 base = centre - Vec3{0, half.y, 0};
  return {.outline = {base - along_x - along_z, base - along_x + along_z, base + along_x + along_z,
                      base + along_x - along_z},
          .bottom = base.y,
          .top = centre.y + half.y};
}

Volume volume_of(const shape::Cylinder& cylinder, Frame frame) {
  const Vec3 base = frame.from_level(cylinder.base);
  return {.outline = {base},
          .radius = cylinder.radius,
          .bottom = base.y,
          .top = base.y + cylinder.height};
}

Volume volume_of(const shape::Prism& prism, Frame frame) {
  Volume volume{.bottom = prism.bottom, .top = prism.top};
  for (const auto& [x, other] : prism.outline) {
    volume.outline.push_back(frame.from_level(
        frame.up == Frame::Up::y ? Vec3{x, prism.bottom, other} : Vec3{x, other, prism.bottom}));
  }
  if (kit::signed_area(volume.outline) < 0)
    std::reverse(volume.outline.begin(), volume.outline.end());
  return volume;
}

}  // namespace

Volume volume_of(const Shape& solid, Frame frame) {
  if (const auto* box = std::get_if<shape::Box>(&solid)) return volume_of(*box, frame);
  if (const auto* tube = std::get_if<shape::Cylinder>(&solid)) return volume_of(*tube, frame);
  return volume_of(std::get<shape::Prism>(solid), frame);
}

Link link_of(const shape::Link& link, Frame frame) {
  return {.from = frame.from_level(link.from),
          .to = frame.from_level(link.to),
          .both_ways = link.both_ways,
          .cost = link.cost,
          .agents = link.agents,
          .blockable = link.blockable};
}

bool encloses_area(const shape::Prism& prism) {
  return kit::signed_area(volume_of(prism, Frame{}).outline) != 0;
}

}  // namespace navkiln
