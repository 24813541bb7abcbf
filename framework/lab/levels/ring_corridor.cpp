#include "ring_corridor.hpp"

#include <algorithm>
#include <cmath>
#include <navkiln/kit/portable_math.hpp>
#include <numbers>

#include "builder.hpp"
#include "random.hpp"

namespace navkiln::levels::ring {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr double leeway = width / 2 - 1.1 * body_radius;  // of a centre, to either side

// Each lane has a share by its length.
std::vector<Vec3> in_lanes(int count) {
  constexpr int lanes = 7;
  std::vector<Vec3> places;
  double radii = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    const double radius = middle_radius + leeway * (2.0 * lane / (lanes - 1) - 1);
    radii += radius;
    const auto here = std::lround(count * radii / (lanes * middle_radius)) - std::ssize(places);
    if (here == 0) continue;
    const std::vector<Vec3> more = circle({}, radius, static_cast<int>(here));
    for (const Vec3 place : more) places.push_back(Placement{.yaw = 137.5 * lane}(place));
  }
  return places;
}

// Metropolis's moves of hard discs. Agents that start in lanes would keep to them, and never meet.
void stir(std::vector<Vec3>& places, double reach, Random& random) {
  constexpr int sweeps = 60;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (Vec3& place : places) {
      const Vec3 moved =
          place + Vec3{random.between(-reach, reach), 0, random.between(-reach, reach)};
      const auto is_hit = [&](const Vec3& other) {
        return &other != &place &&
               ground_dot(other - moved, other - moved) < 4.1 * body_radius * body_radius;
      };
      const bool is_inside = std::abs(length(moved) - middle_radius) <= leeway;
      if (is_inside && std::ranges::none_of(places, is_hit)) place = moved;
    }
  }
}

}  // namespace

Scene floor() {
  constexpr int sides = 96;
  const std::vector<Vec3> inner = circle({}, middle_radius - width / 2, sides);
  const std::vector<Vec3> outer = circle({}, middle_radius + width / 2, sides);
  Builder builder;
  for (int side = 0; side < sides; ++side) {
    const int next = (side + 1) % sides;
    builder.face({inner[side], outer[side], outer[next], inner[next]});
  }
  return builder.finish();
}

double area() { return full_turn * middle_radius * width; }

std::vector<Vec3> places(double density, std::uint64_t seed) {
  std::vector<Vec3> made = in_lanes(static_cast<int>(std::lround(density * area())));
  Random random(seed);
  stir(made, 1 / std::sqrt(density) - 1.8 * body_radius, random);
  return made;
}

Vec3 heading(Vec3 place, double stride) {
  const double radius = ground_distance({}, place);
  const Vec3 outward{place.x / radius, 0, place.z / radius};
  const double inward = stride / (2 * radius);
  return Vec3{outward.z, 0, -outward.x} * std::sqrt(1 - inward * inward) - outward * inward;
}

double weidmann_speed(double density) {
  return std::max(free_speed * (1 - kit::decay(1.913 * (1 / density - 1 / jam_density))), 0.0);
}

}  // namespace navkiln::levels::ring
