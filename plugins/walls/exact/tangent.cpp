#include "tangent.hpp"

#include "stretch.hpp"

namespace navkiln::walls {

using kit::Vec2;

namespace {

// Whether a tangent keeps all of the cell that is a tenth farther than the clearance from its
// contact, and so the middle of any passage that is a tenth wider than the agent.
bool stays_near(Vec2 contact, Vec2 normal, double clearance) {
  const auto [first, last] =
      stretch_in({1, 1}, contact + normal * clearance, kit::left_normal(normal));
  return std::max(-first, last) <= 0.44 * clearance;
}

}  // namespace

// It faces the cell's centre. Round a barrier's corner that could cut off a free corner of the
// cell. It then leans towards that, so that the wall crosses the same sides as the arc does.
Tangent tangent_to(const Contact& contact, Vec2 origin, double agent_clearance) {
  constexpr double least_cosine = 0.96;  // of the lean
  const Vec2 point = contact.point - origin;
  const double clearance = agent_clearance + contact.radius;
  Tangent facing{contact.barrier, point, (Vec2{0.5, 0.5} - point) * (1 / contact.distance),
                 contact.radius, clearance};
  const auto ends_near = [&](Vec2 corner) {
    const Vec2 way = corner - contact.point;
    return std::abs(kit::cross(facing.normal, way)) <
           (std::abs(facing.normal.x) + std::abs(facing.normal.z)) / 2;
  };
  facing.is_exact = std::ranges::none_of(contact.barrier->corners(), ends_near);
  if (facing.is_exact) return facing;

  for (const Side at : all_sides) {
    const Vec2 corner{1.0 * corner_dx[at], 1.0 * corner_dz[at]};
    const Vec2 way = corner - point;
    const double beyond_squared = kit::dot(way, way) - clearance * clearance;
    if (beyond_squared < -1e-9 || facing.distance_to(corner) >= 0) continue;
    // Halfway between the tangents that face that corner and that pass through it.
    const Vec2 aside = kit::left_normal(way) * (kit::cross(way, facing.normal) > 0 ? 1 : -1);
    const Vec2 normal = kit::normalized(way * (clearance + kit::norm(way)) +
                                        aside * std::sqrt(std::max(beyond_squared, 0.0)));
    const auto is_behind = [&](Vec2 other) { return kit::dot(normal, other - contact.point) <= 0; };
    if (kit::dot(normal, facing.normal) >= least_cosine && stays_near(point, normal, clearance) &&
        std::ranges::all_of(contact.barrier->corners(), is_behind)) {
      return {contact.barrier, point, normal, contact.radius, clearance};
    }
  }
  return facing;
}

Tangent tangent_facing(Vec2 point, const Contact& contact, Vec2 origin, double agent_clearance) {
  const Contact from_point(*contact.barrier, origin + point);
  const double clearance = agent_clearance + contact.radius;
  if (from_point.distance < clearance) return tangent_to(contact, origin, agent_clearance);
  const Vec2 foot = from_point.point - origin;
  return {contact.barrier, foot, (point - foot) * (1 / from_point.distance), contact.radius,
          clearance};
}

}  // namespace navkiln::walls
