#include "crossings.hpp"

#include <fmt/core.h>

#include <array>
#include <navkiln/kit/portable_math.hpp>
#include <numbers>

namespace navkiln::levels {
namespace {

// What a crossing is built with, and whether the agent is to pass it.
struct Site {
  Builder& builder;
  Random& random;
  double width = 0;
  bool open = false;

  [[nodiscard]] double step() const {
    return open ? low_step(random) : random.between(least_barrier, 0.9);
  }

  // Half of the open ones are only just wide enough.
  [[nodiscard]] double passage_width() const {
    if (!open) return random.between(0.3, 0.96);
    return random.between(1.11, random.chance(0.5) ? 1.3 : 3);
  }

  // A slab whose top runs from `from` to `to`.
  void deck(Vec3 from, Vec3 to, double breadth, double depth = floor_depth) const {
    const Vec3 half{.z = breadth / 2};
    builder.slab({from - half, from + half, to + half, to - half}, depth);
  }

  // A wall across the whole site, on a floor of its own.
  [[nodiscard]] Vec3 wall(const Door& door) const {
    const Vec3 end{.x = Builder::thickness};
    deck({}, end, width);
    builder.wall({end.x / 2, 0, -width / 2}, {end.x / 2, 0, width / 2}, wall_height, {door});
    return end;
  }
};

double run_of(double rise, double degrees) {
  return rise / kit::tan(degrees * std::numbers::pi / 180);
}

Crossing door(const Site& site) {
  const double width = site.passage_width();
  const double along = site.width / 2 + site.random.between(-2, 2);
  return {site.wall({along, width}), site.open, fmt::format("a door {:.3f} wide", width)};
}

Crossing lintel(const Site& site) {
  const double height = site.open ? site.random.between(2.03, 2.3) : site.random.between(1.6, 1.97);
  return {site.wall({site.width / 2, 2.5, height}), site.open,
          fmt::format("a lintel at {:.3f}", height)};
}

Crossing fence(const Site& site) {
  const double height = site.step();
  const double thickness = site.random.between(0.02, 0.6);
  site.deck({0, height, 0}, {thickness, height, 0}, site.width, height + floor_depth);
  return {{.x = thickness}, site.open, fmt::format("a fence {:.3f} high", height)};
}

Crossing kerb(const Site& site) {
  const double height = site.step();
  return {{.y = height}, site.open, fmt::format("a kerb {:.3f} high", height)};
}

// A bevel if it is low, and else a leaning wall.
Crossing steep_face(const Site& site) {
  const double height = std::max(site.step(), 0.1);
  const double degrees = site.random.between(48, 85);
  const Vec3 end{run_of(height, degrees), height, 0};
  site.deck({}, end, site.width);
  return {end, site.open, fmt::format("a face {:.3f} high at {:.1f} degrees", height, degrees)};
}

// Solid steps, or thin treads with no risers.
Crossing stairs(const Site& site) {
  const double rise = std::max(site.step(), 0.1);
  const double tread = std::max(run_of(rise, site.random.between(20, 44)), 0.22);
  const double breadth = site.random.between(1.3, 4);
  const int steps = 2 + static_cast<int>(site.random.below(9));
  const bool solid = site.random.chance(0.6);
  for (int step = 1; step <= steps; ++step) {
    const double y = rise * step;
    site.deck({tread * (step - 1), y, 0}, {tread * step, y, 0}, breadth, solid ? y : 0.04);
  }
  return {{tread * steps, rise * steps, 0},
          site.open,
          fmt::format("{} stairs {:.3f} wide that rise {:.3f} on treads of {:.3f}",
                      solid ? "solid" : "open", breadth, rise, tread)};
}

Crossing ramp(const Site& site) {
  const double degrees = site.open ? site.random.between(10, 43) : site.random.between(47, 60);
  const double rise = site.random.between(0.6, 2);
  const Vec3 end{run_of(rise, degrees), rise, 0};
  site.deck({}, end, site.random.between(1.3, 4));
  return {end, site.open, fmt::format("a ramp of {:.1f} degrees", degrees)};
}

// A ramp that starts above the floor, or ends under its landing.
Crossing lip(const Site& site) {
  const double degrees = site.random.between(10, 40);
  const double rise = site.random.between(0.6, 1.5);
  const Vec3 slope{run_of(rise, degrees), rise, 0};
  const Vec3 step{.y = site.step()};
  const bool at_foot = site.random.chance(0.5);
  const Vec3 foot = at_foot ? step : Vec3{};
  site.deck(foot, foot + slope, site.random.between(1.3, 4));
  return {slope + step, site.open,
          fmt::format("a lip of {:.3f} at the {} of a ramp of {:.1f} degrees", step.y,
                      at_foot ? "foot" : "head", degrees)};
}

Crossing bridge(const Site& site) {
  const double breadth = site.passage_width();
  const Vec3 end{.x = site.random.between(1.5, 5)};
  site.deck({}, end, breadth, Builder::thickness);
  return {end, site.open, fmt::format("a bridge {:.3f} wide", breadth)};
}

Crossing gap(const Site& site) {
  const double length = site.open ? site.random.between(0.01, 0.2) : site.random.between(0.3, 1.5);
  return {{.x = length}, site.open, fmt::format("a gap of {:.3f}", length)};
}

}  // namespace

Crossing add_crossing(double width, Builder& builder, Random& random) {
  constexpr std::array kinds{door,   door,   lintel, fence, kerb,   steep_face,
                             stairs, stairs, ramp,   lip,   bridge, gap};
  const Site site{builder, random, width, random.chance(0.65)};
  return kinds[random.below(kinds.size())](site);
}

}  // namespace navkiln::levels
