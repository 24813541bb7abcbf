// Detour takes the nearest of the polygons whose boxes come within the connection's radius across,
// and the tile's climb in height. It keeps that one only if it is within the radius.
#include "link_ends.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/rings.hpp>

namespace navkiln::detour {
namespace {

constexpr std::size_t most_candidates = 128;  // Detour looks at no more

// The tree's boxes are in whole steps. The region is clamped to the tile, and rounded outward.
TreeNode in_steps(const Bounds& region, const TileData& tile) {
  const TileHeader& header = tile.header;
  const Vec3 low = tile.point(header.low);
  const Vec3 high = tile.point(header.high);
  const double scale = tile.point({header.tree_scale, 0, 0}).x;
  TreeNode box;
  std::size_t i = 0;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const auto steps = [&](Vec3 point, double more) {
      const double inside = std::min(std::max(point.*axis, low.*axis), high.*axis) - low.*axis;
      const double count = static_cast<float>(inside * scale) + more;
      return static_cast<std::uint16_t>(std::clamp<double>(count, 0, UINT16_MAX));
    };
    box.low[i] = steps(region.low, 0) & ~1U;
    box.high[i++] = steps(region.high, 1) | 1U;
  }
  return box;
}

bool touch(const TreeNode& a, const TreeNode& b) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (a.low[axis] > b.high[axis] || b.low[axis] > a.high[axis]) return false;
  }
  return true;
}

std::vector<std::size_t> polygons_near(const Bounds& region, const TileData& tile) {
  std::vector<std::size_t> found;
  if (tile.tree.empty()) {
    for (std::size_t polygon = 0; polygon < tile.polygons.size(); ++polygon) {
      if (!tile.is_ground(polygon)) continue;
      Bounds box;
      for (const Vec3& corner : tile.ring(polygon)) box.add(corner);
      if (box.touches(region)) found.push_back(polygon);
    }
  } else {
    const TreeNode box = in_steps(region, tile);
    for (std::size_t i = 0; i < tile.tree.size();) {
      const std::int64_t index = tile.tree[i].index;
      const bool is_near = touch(box, tile.tree[i]);
      if (is_near && index >= 0 && tile.is_ground(index)) found.push_back(index);
      i += is_near || index >= 0 ? 1 : -index;
    }
  }
  found.resize(std::min(found.size(), most_candidates));
  return found;
}

// The point of a polygon's detail that is nearest, seen from above.
Vec3 nearest_on_polygon(Vec3 point, const TileData& tile, std::size_t polygon) {
  std::vector<std::array<Vec3, 3>> triangles = tile.detail(polygon);
  if (triangles.empty()) {
    const std::vector<Vec3> ring = tile.ring(polygon);
    for (std::size_t i = 2; i < ring.size(); ++i) {
      triangles.push_back({ring[0], ring[i - 1], ring[i]});
    }
  }
  Vec3 nearest = triangles.front().front();
  for (const auto& triangle : triangles) {
    const auto& [a, b, c] = triangle;
    if (turn(a, b, c) != 0 && kit::encloses(triangle, point)) {
      return {point.x, height_on_plane(point, a, b, c), point.z};
    }
    const Vec3 foot = kit::nearest_on_border(triangle, point);
    if (ground_distance(point, foot) < ground_distance(point, nearest)) nearest = foot;
  }
  return nearest;
}

// `reach` is the radius across, and the climb in height.
std::optional<Vec3> attach(Vec3 end, Vec3 reach, const TileData& tile) {
  std::optional<Vec3> nearest;
  double least = infinity;
  for (const std::size_t polygon : polygons_near(Bounds{end, end}.grown(reach), tile)) {
    const Vec3 point = nearest_on_polygon(end, tile, polygon);
    const double gap = same_ground(point, end)
                           ? std::max(0.0, std::abs(point.y - end.y) - tile.header.agent_climb)
                           : distance(point, end);
    if (gap >= least) continue;
    least = gap;
    nearest = point;
  }
  if (nearest && static_cast<float>(ground_distance(*nearest, end)) > reach.x) return std::nullopt;
  return nearest;
}

}  // namespace

LinkEnds::LinkEnds(std::span<const TileData> tiles) {
  for (const TileData& tile : tiles) layers_[{tile.header.x, tile.header.z}].push_back(&tile);
}

std::optional<std::array<Vec3, 2>> LinkEnds::of(const LinkRecord& link,
                                                const TileData& home) const {
  const TileHeader& header = home.header;
  const Vec3 reach = home.point({link.radius, header.agent_climb, link.radius});
  const Vec3 goal = home.point(link.to);
  const std::optional<Vec3> from = attach(home.point(link.from), reach, home);
  if (!from || (link.side != same_tile && link.side >= 8)) return std::nullopt;

  const auto layers = layers_.find(link.side == same_tile ? TilePlace{header.x, header.z}
                                                          : place_beside(header, link.side));
  if (layers == layers_.end()) return std::nullopt;
  std::optional<Vec3> to;
  for (const TileData* layer : layers->second) {
    const std::optional<Vec3> point = attach(goal, reach, *layer);
    if (point && (!to || distance(*point, goal) < distance(*to, goal))) to = point;
  }
  if (!to) return std::nullopt;
  return std::array{*from, *to};
}

}  // namespace navkiln::detour
