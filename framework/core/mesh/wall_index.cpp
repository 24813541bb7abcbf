#include "wall_index.hpp"

#include <algorithm>
#include <array>
#include <navkiln/kit/geometry/bounds.hpp>
#include <tuple>

namespace navkiln {
namespace {

using kit::Vec2;

// A point that rises past more leaning panels than this goes straight up from there.
constexpr int most_slides = 64;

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

// A face may not count beyond the square in which it is crossed, so its shadow ends there.
void trim(WallCrossing& face, const Bounds& square) {
  const auto pull_in = [&](Vec3& end, Vec3 other) {
    for (const auto axis : {&Vec3::x, &Vec3::z}) {
      const double within = std::clamp(end.*axis, square.low.*axis, square.high.*axis);
      const double share = (within - end.*axis) / (other.*axis - end.*axis);
      if (share > 0 && share < 1) end = lerp(end, other, share);
    }
  };
  pull_in(face.start, face.end);
  pull_in(face.end, face.start);
}

}  // namespace

// Calls `visit(panels, tile)` for the original, which is no tile, and for the tiles near `region`.
template <class Visit>
void WallIndex::for_each_tree(const Bounds& region, const Visit& visit) const {
  visit(*original_, nullptr);
  if (tiles_ == nullptr) return;
  tiles_->for_each_touching(region.grown({tolerance_, 0, tolerance_}),
                            [&](const LaidTile& tile) { visit(tile.panels, &tile); });
}

// A tile's panels count a little beyond its square, so that rounding loses no wall on a border.
bool WallIndex::counts_at(Vec3 place, const LaidTile* tile) const {
  if (tiles_ == nullptr) return true;
  const TileGrid& grid = tiles_->grid();
  if (tile == nullptr) return !tiles_->has_replaced(grid.key_at(place));
  return grid.square(tile->source->key).grown({tolerance_, 0, tolerance_}).touches({place, place});
}

// Calls `visit(piercing)` for the panels between `foot` and that height, with the world's heights.
template <class Visit>
void WallIndex::for_each_piercing(Vec3 foot, double height, const Visit& visit) const {
  const Vec3 head{foot.x, height, foot.z};
  for_each_tree({foot, head}, [&](const PanelTree& tree, const LaidTile* tile) {
    if (!counts_at(foot, tile)) return;
    const WallPanels& walls = tree.walls();
    const Bounds column{foot - walls.origin, head - walls.origin};
    tree.boxes().for_each_touching(column, [&](std::uint32_t index) {
      if (auto found = pierce(walls.panels[index], column, tolerance_)) {
        found->low += walls.origin.y;
        found->high += walls.origin.y;
        visit(*found);
      }
    });
  });
}

bool WallIndex::may_touch(const Bounds& region) const {
  const Vec3 origin = original_->walls().origin;
  bool touches = false;
  original_->boxes().for_each_touching({region.low - origin, region.high - origin},
                                       [&](std::uint32_t) { touches = true; });
  return touches;
}

void WallIndex::list_crossings(Vec3 from, Vec3 to, std::vector<WallCrossing>& crossings) const {
  crossings.clear();
  const double length = ground_distance(from, to);
  if (length <= tolerance_) return;
  const Vec2 way = kit::on_ground(to - from) * (1 / length);
  const Vec3 ahead{way.x, 0, way.z};
  const auto box_from = [&](Vec3 start) {
    return kit::bounds_of(std::array{start, start + ahead * length});
  };
  for_each_tree(box_from(from), [&](const PanelTree& tree, const LaidTile* tile) {
    const WallPanels& walls = tree.walls();
    const LevelLine line{from - walls.origin, way, length, box_from(from - walls.origin)};
    const auto is_on_line = [&](const Bounds& box) { return line.meets(box); };
    tree.boxes().for_each_accepted(is_on_line, [&](std::uint32_t index, const Bounds&) {
      auto face = crossing_of(line, walls.panels[index], walls.origin, tolerance_);
      if (!face) return;
      const Vec3 place = from + ahead * face->distance;
      if (!counts_at(place, tile)) return;
      if (tiles_ != nullptr) {
        const Bounds square = tiles_->grid().square(tiles_->grid().key_at(place));
        trim(*face, square.grown({tolerance_, 0, tolerance_}));
      }
      crossings.push_back(*face);
    });
  });
  drop_faces_left_at_once(crossings);
  join_coinciding(crossings, tolerance_);
}

Vec3 WallIndex::risen(Vec3 point, double height) const {
  for (int slide = 0; slide < most_slides; ++slide) {
    std::optional<Piercing> lowest;
    for_each_piercing(point, height, [&](const Piercing& found) {
      if (!lowest || found.order() < lowest->order()) lowest = found;
    });
    if (!lowest) break;
    const double ahead = std::clamp(lowest->ahead_at_low, -2 * tolerance_, 2 * tolerance_);
    const Vec2 aside = lowest->front * (ahead - lowest->ahead_at_high);
    point = {point.x + aside.x, lowest->high, point.z + aside.z};
  }
  return {point.x, height, point.z};
}

bool WallIndex::stops_fall(Vec3 point, double height) const {
  bool stops = false;
  for_each_piercing({point.x, height, point.z}, point.y, [&](const Piercing& found) {
    stops = stops || found.ahead_at_high > found.ahead_at_low;
  });
  return stops;
}

}  // namespace navkiln
