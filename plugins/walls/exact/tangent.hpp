#pragma once

#include "barrier.hpp"

namespace navkiln::walls {

// A tangent to the margin round a barrier. Coordinates count from a cell's least corner.
struct Tangent {
  static constexpr double rounding = 1.0 / 512;  // cells

  const Barrier* barrier = nullptr;  // it may change once another floor is cut
  kit::Vec2 contact;
  kit::Vec2 normal;       // of unit length, towards the free side
  double radius = 0;      // the barrier's own
  double clearance = 0;   // with the agent's
  bool is_exact = false;  // all across the cell, the margin is straight

  // Negative within the margin.
  [[nodiscard]] double distance_to(kit::Vec2 point) const {
    return kit::dot(normal, point - contact) - clearance;
  }

  // Whether it keeps the agent from all of another barrier too.
  [[nodiscard]] bool hides(const Contact& other, kit::Vec2 origin) const {
    return std::ranges::all_of(other.barrier->corners(), [&](kit::Vec2 corner) {
      return kit::dot(normal, corner - origin - contact) + other.radius <= radius + rounding;
    });
  }
};

// The tangent that cuts least from the cell whose least corner is `origin`.
Tangent tangent_to(const Contact& contact, kit::Vec2 origin, double agent_clearance);

// The one that faces a point of that cell, if the point is free.
Tangent tangent_facing(kit::Vec2 point, const Contact& contact, kit::Vec2 origin,
                       double agent_clearance);

}  // namespace navkiln::walls
