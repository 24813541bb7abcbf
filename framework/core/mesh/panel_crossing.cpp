#include "panel_crossing.hpp"

#include <algorithm>

namespace navkiln {
namespace {

using kit::Vec2;

struct Slice {
  Vec2 start;
  Vec2 end;
};

Slice slice_of(const WallPanel::Segment& segment) {
  return {{segment.start_x, segment.start_z}, {segment.end_x, segment.end_z}};
}

Slice slice_at(const WallPanel& panel, double height) {
  const Slice low = slice_of(panel.at_bottom);
  const Slice high = slice_of(panel.at_top);
  const double share = (height - panel.bottom) / (double{panel.top} - panel.bottom);
  return {low.start + (high.start - low.start) * share, low.end + (high.end - low.end) * share};
}

// Of unit length. A slice will not do, since a panel may taper to a point.
Vec2 direction_of(const WallPanel& panel) {
  const Slice low = slice_of(panel.at_bottom);
  const Slice high = slice_of(panel.at_top);
  return normalized((low.end - low.start) + (high.end - high.start));
}

bool is_beside(Vec2 point, const Slice& slice, Vec2 direction, double tolerance) {
  return dot(point - slice.start, direction) >= -tolerance &&
         dot(point - slice.end, direction) <= tolerance;
}

}  // namespace

// Faces are longer by the tolerance, so that rounding opens no crack between two.
std::optional<WallCrossing> crossing_of(const LevelLine& line, const WallPanel& panel, Vec3 origin,
                                        double tolerance) {
  const Vec2 start = kit::on_ground(line.start);
  const Slice slice = slice_at(panel, line.start.y);
  const Vec2 direction = direction_of(panel);
  const double ahead = cross(direction, start - slice.start);
  const double gain = cross(direction, line.way);
  const double ahead_at_end = ahead + gain * line.length;
  if (!(std::abs(ahead_at_end) > tolerance)) return std::nullopt;
  const bool is_on_face = std::abs(ahead) <= tolerance;
  if (!is_on_face && (ahead > 0) == (ahead_at_end > 0)) return std::nullopt;
  const double distance = is_on_face ? 0 : -ahead / gain;
  if (!is_beside(start + line.way * distance, slice, direction, tolerance)) return std::nullopt;

  const auto in_world = [&](Vec2 end) { return origin + Vec3{end.x, line.start.y, end.z}; };
  WallCrossing face{.distance = distance,
                    .start = in_world(slice.start - direction * tolerance),
                    .end = in_world(slice.end + direction * tolerance),
                    .bottom = origin.y + panel.bottom};
  (ahead_at_end < 0 ? face.front_top : face.back_top) = origin.y + panel.top;
  return face;
}

std::optional<Piercing> pierce(const WallPanel& panel, const Bounds& column, double tolerance) {
  const Vec2 point = kit::on_ground(column.low);
  const Vec2 direction = direction_of(panel);
  const double low = std::max<double>(column.low.y, panel.bottom);
  const double high = std::min<double>(column.high.y, panel.top);
  if (low >= high) return std::nullopt;
  const double at_low = cross(direction, point - slice_at(panel, low).start);
  const double at_high = cross(direction, point - slice_at(panel, high).start);
  if ((at_low >= -tolerance) == (at_high >= -tolerance)) return std::nullopt;
  const double height = std::lerp(low, high, (at_low + tolerance) / (at_low - at_high));
  if (!is_beside(point, slice_at(panel, height), direction, tolerance)) return std::nullopt;
  return Piercing{low, high, at_low, at_high, left_normal(direction)};
}

}  // namespace navkiln
