#pragma once

#include <cstdint>
#include <navkiln/scene.hpp>
#include <vector>

// Generated levels for tests and benchmarks. They are in metres with Y up, and cover X and Z from 0
// to `size`. The same arguments always give the same level. Doors and stairs fit an agent of radius
// 0.6, height 2 and climb 0.4.
namespace navkiln::levels {

struct Sample {
  Scene scene;
  Vec3 start;  // in the courtyard
  Vec3 goal;   // on the tower. The only way there is by the stairs, the bridge and the spiral
};

// A courtyard, a house of three storeys, and a bridge to a tower with a spiral ramp.
Sample sample();

struct Town {
  Scene scene;
  Vec3 street;
  std::vector<Vec3> places;  // in every room and on every roof; all can be reached from `street`
};

// Streets, with a house of two to six storeys on every 30 m square.
Town town(double size, std::uint64_t seed);

// One square of a world that can be as large as you like: flat fields of 100 m with rocks, hedges
// and a few houses, behind walls that have two gates a side. It starts at `size` times its column
// and row.
Scene countryside(double size, int column, int row, std::uint64_t seed);

// Rolling ground of 1 m squares, with rocks on it.
Scene hills(double size, std::uint64_t seed);

struct PillarField {
  // Up to this radius, the ground that each pillar denies an agent touches no other, nor the rim.
  static constexpr double largest_radius = 0.75;

  Scene scene;
  double size = 0;
  std::vector<std::vector<Vec3>> pillars;  // convex outlines, counter-clockwise, at Y = 0

  // The exact area of the floor that is at least `radius` from its rim and from every pillar.
  [[nodiscard]] double free_area(double radius) const;
};

// A flat floor at Y = 0 with turned pillars, 3 high. Throws if `count` of them do not fit.
PillarField pillar_field(double size, int count, std::uint64_t seed);

// Floors, walls, slopes and slivers at random in a box of 16 × 8 × 16. Some have their corners on
// multiples of 0.25, where cells meet.
Scene triangle_soup(int count, std::uint64_t seed);

}  // namespace navkiln::levels
