#include "borrowed_ranges.hpp"

#include <navkiln/kit/geometry/rings.hpp>

namespace navkiln::astar {
namespace {

// As a share of a polygon's width. A smaller gain is not taken for a shortcut.
constexpr double landmarks_error = 0.25;

}  // namespace

// 0 for an area type that is rare or new, of which the background knows nothing.
double BorrowedRanges::rate_in(PolygonId polygon) const {
  const auto area = static_cast<std::size_t>(version_.mesh().polygons[polygon].area);
  return area < guide_.common_rates.size() ? guide_.common_rates[area] : 0;
}

// Two bakes may put the same wall this far apart.
double BorrowedRanges::margin() const {
  return 2 * version_.mesh().original->grid.cell + version_.epsilon();
}

bool BorrowedRanges::borrow_for(PolygonId polygon) {
  const MeshView& mesh = version_.mesh();
  bool has_terrain = true;
  samples_.clear();
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    const Corner& corner = mesh.corners[edge];
    const auto [known, is_new] = of_vertex_.try_emplace(corner.vertex.value);
    if (is_new) known->second = range_under(mesh.start(edge));
    if (known->second) samples_.push_back({mesh.start(edge), *known->second});
    has_terrain = has_terrain && known->second;
    if (!corner.neighbour.valid() || places_.is_new(corner.neighbour)) continue;
    for (const Vec3 end : {mesh.start(edge), mesh.end(edge)}) {
      samples_.push_back({end, own_range_of({end, corner.neighbour})});
    }
  }
  const double rate = rate_in(polygon);
  if (!has_terrain || rate == 0) return false;
  Bounds box;
  for (const Sample& sample : samples_) box.add(sample.position);
  const double slack = margin() + landmarks_error * ground_distance(box.low, box.high);
  for (std::size_t i = 1; i < samples_.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double way = ground_distance(samples_[i].position, samples_[j].position) + slack;
      if (Landmarks::gap(samples_[i].range, samples_[j].range) > rate * way) return false;
    }
  }
  return true;
}

std::optional<Landmarks::Range> BorrowedRanges::range_under(Vec3 point) {
  const MeshQueries& terrain = guide_.terrain.version();
  const NavMesh& original = *terrain.mesh().original;
  const double step = original.agent.climb + original.height_tolerance + terrain.epsilon();
  near_.clear();
  terrain.list_polygons(Bounds{point, point}.grown({margin(), step, margin()}), near_);
  PolygonId under;
  double deepest = -margin();
  for (const PolygonId polygon : near_) {
    const double depth = kit::depth_inside(kit::ring_of(terrain.mesh(), polygon), point);
    if (depth < deepest || std::abs(terrain.height(polygon, point) - point.y) > step) continue;
    under = polygon;
    deepest = depth;
    if (deepest >= -terrain.epsilon()) break;
  }
  if (!under.valid()) return std::nullopt;
  return guide_.landmarks->range_of({point, under});
}

Landmarks::Range BorrowedRanges::range_of(const MeshPoint& point) const {
  const MeshView& mesh = version_.mesh();
  Landmarks::Range range = Landmarks::Range::unknown();
  for (const CornerId corner : mesh.polygons[point.polygon].corners) {
    const Landmarks::Range& there = of_vertex_.at(mesh.corners[corner].vertex.value).value();
    const double way = ground_distance(mesh.start(corner), point.position) + margin();
    const auto leg = static_cast<float>(rate_in(point.polygon) * way);
    for (std::size_t i = 0; i < Landmarks::count; ++i) {
      range.near[i] = std::max(range.near[i], there.near[i] - leg);
      range.far[i] = std::min(range.far[i], there.far[i] + leg);
    }
  }
  return range;
}

}  // namespace navkiln::astar
