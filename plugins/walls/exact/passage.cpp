#include "passage.hpp"

#include "stretch.hpp"

namespace navkiln::walls {
namespace {

using kit::Vec2;

std::optional<Vec2> pinch_between(const Tangent& one, const Tangent& other, Vec2 origin) {
  const Vec2 far = other.barrier->nearest_to(one.barrier->nearest_to(other.contact + origin));
  const Vec2 near = one.barrier->nearest_to(far);
  const double gap = kit::norm(far - near);
  const double spare = (gap - one.clearance - other.clearance) / 2;
  if (spare <= Tangent::rounding) return {};
  const Vec2 across = (far - near) * (1 / gap);
  const Vec2 narrowest = near - origin + across * (one.clearance + spare);
  const auto [first, last] = stretch_in({1, 1}, narrowest, kit::left_normal(across));
  if (first > last) return {};
  const Vec2 point = narrowest + kit::left_normal(across) * std::clamp(0.0, first, last);
  if (std::min(one.distance_to(point), other.distance_to(point)) >= spare / 4) return {};
  return point;
}

}  // namespace

std::optional<Vec2> pinch_point(std::span<const Tangent> tangents, Vec2 origin) {
  for (std::size_t i = 1; i < tangents.size(); ++i) {
    const Tangent& one = tangents[i];
    for (const Tangent& other : tangents.first(i)) {
      if ((one.is_exact && other.is_exact) || kit::dot(one.normal, other.normal) >= 0) continue;
      if (const std::optional<Vec2> point = pinch_between(one, other, origin)) return point;
    }
  }
  return {};
}

}  // namespace navkiln::walls
