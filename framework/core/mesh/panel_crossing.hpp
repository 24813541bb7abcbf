#pragma once

#include <navkiln/kit/geometry/vec2.hpp>
#include <navkiln/wall_panels.hpp>
#include <optional>
#include <tuple>

// Where a level or an upright line passes through one panel. Points within `tolerance` are on it.
namespace navkiln {

// Where a level line passes through a wall. Faces that coincide there are one crossing.
struct WallCrossing {
  double distance = 0;  // from the line's start
  Vec3 start;           // of the first face, at the line's height
  Vec3 end;
  double bottom = infinity;
  double front_top = -infinity;  // of the faces that the line meets from the front
  double back_top = -infinity;

  [[nodiscard]] bool enters() const { return front_top > -infinity; }
  [[nodiscard]] bool leaves() const { return back_top > -infinity; }
};

// A level line, counted from the origin of some panels.
struct LevelLine {
  Vec3 start;
  kit::Vec2 way;  // of unit length
  double length = 0;
  Bounds bounds;

  [[nodiscard]] bool meets(const Bounds& box) const {
    if (!box.touches(bounds)) return false;
    const Vec3 size = box.size();
    const double aside = cross(way, kit::on_ground(box.low + size * 0.5 - start));
    return 2 * std::abs(aside) <= std::abs(way.z) * size.x + std::abs(way.x) * size.z;
  }
};

std::optional<WallCrossing> crossing_of(const LevelLine& line, const WallPanel& panel, Vec3 origin,
                                        double tolerance);

// How far a point is in front of a panel, at both ends of the heights in which it passes through.
struct Piercing {
  double low = 0;
  double high = 0;
  double ahead_at_low = 0;
  double ahead_at_high = 0;
  kit::Vec2 front;

  [[nodiscard]] auto order() const { return std::tie(low, high, ahead_at_high, front.x, front.z); }
};

// `column` has no width, and counts from the panel's origin.
std::optional<Piercing> pierce(const WallPanel& panel, const Bounds& column, double tolerance);

}  // namespace navkiln
