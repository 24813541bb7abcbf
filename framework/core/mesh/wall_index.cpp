#include "wall_index.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/vec2.hpp>
#include <tuple>

namespace navkiln {
namespace {

using kit::Vec2;

// A point that rises past more leaning panels than this goes straight up from there.
constexpr int most_slides = 64;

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

// How far a point is in front of a panel, at both ends of the heights in which it passes through.
struct Piercing {
  double low = 0;
  double high = 0;
  double ahead_at_low = 0;
  double ahead_at_high = 0;
  Vec2 front;

  [[nodiscard]] auto order() const { return std::tie(low, high, ahead_at_high, front.x, front.z); }
};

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

Vec2 direction_of(const WallCrossing& face) { return kit::on_ground(face.end - face.start); }

// A line that starts on a face has not crossed it by moving off to its front. Nor has it crossed a
// face that lies back to back with that one.
void drop_faces_left_at_once(std::vector<WallCrossing>& faces) {
  const auto is_left = [](const WallCrossing& face) { return face.distance == 0 && face.leaves(); };
  const auto others = std::partition(faces.begin(), faces.end(), is_left);
  const auto backs_one = [&](const WallCrossing& face) {
    return face.distance == 0 && std::any_of(faces.begin(), others, [&](const WallCrossing& left) {
             return dot(normalized(direction_of(face)), normalized(direction_of(left))) < -0.99;
           });
  };
  const auto left_count = others - faces.begin();
  faces.erase(std::remove_if(others, faces.end(), backs_one), faces.end());
  faces.erase(faces.begin(), faces.begin() + left_count);
}

void join_coinciding(std::vector<WallCrossing>& faces, double tolerance) {
  std::ranges::sort(faces, {}, [](const WallCrossing& face) {
    return std::tie(face.distance, face.start.x, face.start.z, face.end.x, face.end.z);
  });
  std::size_t count = 0;
  for (const WallCrossing& face : faces) {
    if (count == 0 || face.distance > faces[count - 1].distance + tolerance) {
      faces[count++] = face;
      continue;
    }
    WallCrossing& joined = faces[count - 1];
    joined.bottom = std::min(joined.bottom, face.bottom);
    joined.front_top = std::max(joined.front_top, face.front_top);
    joined.back_top = std::max(joined.back_top, face.back_top);
  }
  faces.resize(count);
}

}  // namespace

const BoxTree& WallIndex::tree() const {
  std::call_once(built_, [&] {
    std::vector<Bounds> boxes;
    boxes.reserve(walls_.panels.size());
    for (const WallPanel& panel : walls_.panels) {
      Bounds box;
      for (const WallPanel::Segment& segment : {panel.at_bottom, panel.at_top}) {
        box.add(Vec3{segment.start_x, panel.bottom, segment.start_z});
        box.add(Vec3{segment.end_x, panel.top, segment.end_z});
      }
      boxes.push_back(box.grown({2 * tolerance_, 0, 2 * tolerance_}));
    }
    tree_.emplace(boxes);
  });
  return *tree_;
}

// Faces are longer by the tolerance, so that rounding opens no crack between two.
void WallIndex::list_crossings(Vec3 from, Vec3 to, std::vector<WallCrossing>& crossings) const {
  crossings.clear();
  const double length = ground_distance(from, to);
  if (length <= tolerance_) return;
  const Vec3 start = from - walls_.origin;
  const Vec2 way = kit::on_ground(to - from) * (1 / length);
  Bounds line{start, start};
  line.add(start + Vec3{way.x, 0, way.z} * length);
  const auto is_on_line = [&](const Bounds& box) {
    if (!box.touches(line)) return false;
    const Vec3 size = box.size();
    const double aside = cross(way, kit::on_ground(box.low + size * 0.5 - start));
    return 2 * std::abs(aside) <= std::abs(way.z) * size.x + std::abs(way.x) * size.z;
  };
  tree().for_each_accepted(is_on_line, [&](std::uint32_t index, const Bounds&) {
    const WallPanel& panel = walls_.panels[index];
    const Slice slice = slice_at(panel, start.y);
    const Vec2 direction = direction_of(panel);
    const double ahead = cross(direction, kit::on_ground(start) - slice.start);
    const double gain = cross(direction, way);
    const double ahead_at_end = ahead + gain * length;
    if (!(std::abs(ahead_at_end) > tolerance_)) return;
    const bool is_on_face = std::abs(ahead) <= tolerance_;
    if (!is_on_face && (ahead > 0) == (ahead_at_end > 0)) return;
    const double distance = is_on_face ? 0 : -ahead / gain;
    if (!is_beside(kit::on_ground(start) + way * distance, slice, direction, tolerance_)) return;

    const auto in_world = [&](Vec2 end) { return walls_.origin + Vec3{end.x, start.y, end.z}; };
    WallCrossing face{.distance = distance,
                      .start = in_world(slice.start - direction * tolerance_),
                      .end = in_world(slice.end + direction * tolerance_),
                      .bottom = walls_.origin.y + panel.bottom};
    (ahead_at_end < 0 ? face.front_top : face.back_top) = walls_.origin.y + panel.top;
    crossings.push_back(face);
  });
  drop_faces_left_at_once(crossings);
  join_coinciding(crossings, tolerance_);
}

Vec3 WallIndex::risen(Vec3 point, double height) const {
  Vec3 at = point - walls_.origin;
  Vec3 moved;
  for (int slide = 0; slide < most_slides; ++slide) {
    const Bounds column{at, {at.x, height - walls_.origin.y, at.z}};
    std::optional<Piercing> lowest;
    tree().for_each_touching(column, [&](std::uint32_t index) {
      const auto found = pierce(walls_.panels[index], column, tolerance_);
      if (found && (!lowest || found->order() < lowest->order())) lowest = found;
    });
    if (!lowest) break;
    const double ahead = std::clamp(lowest->ahead_at_low, -2 * tolerance_, 2 * tolerance_);
    const Vec2 aside = lowest->front * (ahead - lowest->ahead_at_high);
    moved = moved + Vec3{aside.x, 0, aside.z};
    at = {at.x + aside.x, lowest->high, at.z + aside.z};
  }
  return {point.x + moved.x, height, point.z + moved.z};
}

bool WallIndex::stops_fall(Vec3 point, double height) const {
  const Vec3 at = point - walls_.origin;
  const Bounds column{{at.x, height - walls_.origin.y, at.z}, at};
  bool stops = false;
  tree().for_each_touching(column, [&](std::uint32_t index) {
    const auto found = pierce(walls_.panels[index], column, tolerance_);
    stops = stops || (found && found->ahead_at_high > found->ahead_at_low);
  });
  return stops;
}

}  // namespace navkiln
