#include "wall_merging.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "tile_cutter.hpp"

namespace navkiln {
namespace {

// A panel in the world's coordinates.
struct Quad {
  std::array<Vec3, 2> bottom;  // its start and its end
  std::array<Vec3, 2> top;

  [[nodiscard]] std::array<Vec3, 2> at(double share) const {
    if (share == 1) return top;
    return {lerp(bottom[0], top[0], share), lerp(bottom[1], top[1], share)};
  }
};
using Quads = std::vector<Quad>;

Quad quad_of(const WallPanel& panel, Vec3 origin) {
  const auto ends = [&](const WallPanel::Segment& segment, float height) {
    return std::array{origin + Vec3{segment.start_x, height, segment.start_z},
                      origin + Vec3{segment.end_x, height, segment.end_z}};
  };
  return {ends(panel.at_bottom, panel.bottom), ends(panel.at_top, panel.top)};
}

WallPanel panel_of(const Quad& quad, Vec3 origin) {
  const auto from_origin = [&](Vec3 point, double Vec3::* axis) {
    return static_cast<float>(point.*axis - origin.*axis);
  };
  const auto segment = [&](const std::array<Vec3, 2>& ends) {
    return WallPanel::Segment{from_origin(ends[0], &Vec3::x), from_origin(ends[0], &Vec3::z),
                              from_origin(ends[1], &Vec3::x), from_origin(ends[1], &Vec3::z)};
  };
  return {from_origin(quad.bottom[0], &Vec3::y), from_origin(quad.top[0], &Vec3::y),
          segment(quad.bottom), segment(quad.top)};
}

// One side of a square.
struct Border {
  double Vec3::* axis;
  double place;
  double outward;  // 1 or -1

  [[nodiscard]] double beyond(Vec3 point) const { return (point.*axis - place) * outward; }

  // The share of the way at which it is crossed, or the nearer end.
  [[nodiscard]] double share(Vec3 from, Vec3 to) const {
    const double fall = beyond(from) - beyond(to);
    return fall == 0 ? 0 : std::clamp(beyond(from) / fall, 0.0, 1.0);
  }
};

// A slanting side may cross the border, so the quad is first cut into bands in which neither does.
void split(const Quad& quad, const Border& border, Quads& inside, Quads& outside) {
  std::array shares{0.0, border.share(quad.bottom[0], quad.top[0]),
                    border.share(quad.bottom[1], quad.top[1]), 1.0};
  std::ranges::sort(shares);
  for (std::size_t i = 1; i < shares.size(); ++i) {
    if (shares[i - 1] == shares[i]) continue;
    const Quad band{quad.at(shares[i - 1]), quad.at(shares[i])};
    const auto [start, end] = band.at(0.5);
    Quads& at_start = border.beyond(start) > 0 ? outside : inside;
    Quads& at_end = border.beyond(end) > 0 ? outside : inside;
    if (&at_start == &at_end) {
      at_start.push_back(band);
      continue;
    }
    const auto crossing = [&](const std::array<Vec3, 2>& ends) {
      return lerp(ends[0], ends[1], border.share(ends[0], ends[1]));
    };
    const Vec3 low = crossing(band.bottom);
    const Vec3 high = crossing(band.top);
    at_start.push_back({{band.bottom[0], low}, {band.top[0], high}});
    at_end.push_back({{low, band.bottom[1]}, {high, band.top[1]}});
  }
}

// Returns the parts inside the square, and appends the others to `outside`.
Quads split(Quads quads, const Bounds& square, Quads& outside) {
  for (const auto axis : {&Vec3::x, &Vec3::z}) {
    for (const Border& border :
         {Border{axis, square.low.*axis, -1}, Border{axis, square.high.*axis, 1}}) {
      for (const Quad& quad : std::exchange(quads, {})) split(quad, border, quads, outside);
    }
  }
  return quads;
}

}  // namespace

// Squares overlap a little, so that no sliver of a wall is left between two, and no crack opens.
WallPanels merged_walls(const WallPanels& original, const LaidTiles& tiles,
                        std::span<const LaidTile* const> in_order, double tolerance) {
  const auto square_of = [&](const LaidTile& tile, double margin) {
    return tiles.grid().square(tile.source->key).grown({margin, 0, margin});
  };
  WallPanels merged{.origin = original.origin};
  const auto add = [&](const Quads& quads) {
    for (const Quad& quad : quads) {
      const WallPanel panel = panel_of(quad, merged.origin);
      if (panel.bottom < panel.top) merged.panels.push_back(panel);
    }
  };
  for (const WallPanel& panel : original.panels) {
    Quads left{quad_of(panel, original.origin)};
    tiles.for_each_touching(bounds_of(panel, original.origin), [&](const LaidTile& tile) {
      split(std::exchange(left, {}), square_of(tile, tolerance / 2), left);
    });
    add(left);
  }
  for (const LaidTile* tile : in_order) {
    const WallPanels& walls = tile->panels.walls();
    if (merged.panels.empty()) merged.origin = walls.origin;
    Quads quads;
    for (const WallPanel& panel : walls.panels) quads.push_back(quad_of(panel, walls.origin));
    Quads outside;
    add(split(std::move(quads), square_of(*tile, tolerance), outside));
  }
  return merged;
}

}  // namespace navkiln
