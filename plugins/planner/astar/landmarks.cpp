#include "landmarks.hpp"

#include <boost/pending/disjoint_sets.hpp>
#include <vector>

#include <navkiln/kit/geometry/segments.hpp>

namespace navkiln::astar {
namespace {

// A number for each polygon that islands share if links join them. They share landmarks too.
Table<PolygonId, std::size_t> joined_islands(const Terrain& terrain) {
  const MeshView& mesh = terrain.mesh();
  Table<PolygonId, std::size_t> islands;
  std::size_t limit = 0;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    islands.add(mesh.is_gap(polygon) ? 0 : terrain.version().island(polygon).value);
    limit = std::max(limit, islands.back() + 1);
  }
  boost::disjoint_sets_with_storage<> joined(limit);
  for (const Terrain::Hop& hop : terrain.hops()) {
    joined.union_set(islands[hop.from.polygon], islands[hop.to.polygon]);
  }
  for (std::size_t& island : islands) island = joined.find_set(island);
  return islands;
}

}  // namespace

Landmarks::Range Landmarks::Range::unknown() {
  Range range{};
  range.far.fill(std::numeric_limits<float>::max());
  return range;
}

void Landmarks::Range::include(const Range& other) {
  for (std::size_t i = 0; i < count; ++i) {
    near[i] = std::min(near[i], other.near[i]);
    far[i] = std::max(far[i], other.far[i]);
  }
}

// Each landmark is as far as can be from those before it. The first is the farthest from anywhere.
Landmarks::Landmarks(const Terrain& terrain, Metric metric, const Context& context)
    : terrain_(terrain), metric_(metric) {
  const MeshView& mesh = terrain.mesh();
  const NavMesh& original = *mesh.original;
  for (const CornerId edge : original.corners.ids()) {
    if (!original.corners[edge].twin.valid()) continue;
    widest_portal_ =
        std::max(widest_portal_, ground_distance(original.start(edge), original.end(edge)));
  }
  DistanceField field(terrain, metric);
  sites_ = field.sites();
  distances_.resize(field.site_count());
  const Table<PolygonId, std::size_t> groups = joined_islands(terrain);
  const auto farthest_by = [&](const Table<SiteId, double>& distances) {
    return polyanya::farthest_polygons(mesh, sites_, distances,
                                       [&](PolygonId polygon) { return groups[polygon]; });
  };
  Table<SiteId, double> to_nearest(field.site_count(), infinity);
  std::vector<PolygonId> next = farthest_by(field.measure_from(farthest_by(to_nearest)));
  for (std::size_t landmark = 0; landmark < count; ++landmark) {
    context.stop_if_cancelled();
    const Table<SiteId, double>& measured = field.measure_from(next);
    for (const SiteId site : measured.ids()) {
      distances_[site][landmark] = static_cast<float>(measured[site]);
      to_nearest[site] = std::min(to_nearest[site], measured[site]);
      rounding_ = std::max(rounding_, measured[site] * 1e-6);
    }
    next = farthest_by(to_nearest);
  }
}

// On the ground, a point is within a leg of each site round it. That bounds its distances from
// above and below. A way over midpoints ends with one of those very legs, so there the nearest that
// it can be is by a leg more, and the farthest by a leg less.
Landmarks::Range Landmarks::range_of(const MeshPoint& point) const {
  const MeshView& mesh = terrain_.mesh();
  const double rate = terrain_.rate_in(point.polygon);
  const bool is_on_ground = metric_ == Metric::ground;
  Distances by_a_leg_more;
  Distances by_a_leg_less;
  by_a_leg_more.fill(std::numeric_limits<float>::max());
  by_a_leg_less.fill(std::numeric_limits<float>::lowest());
  for (const CornerId corner : mesh.polygons[point.polygon].corners) {
    const Vec3 site = is_on_ground ? mesh.start(corner) : kit::middle_of(mesh, corner);
    const double slack = is_on_ground ? rounding_ : -rounding_;  // either way it widens the range
    const auto leg = static_cast<float>(rate * ground_distance(site, point.position) + slack);
    const Distances& there = at(corner);
    for (std::size_t i = 0; i < count; ++i) {
      by_a_leg_more[i] = std::min(by_a_leg_more[i], there[i] + leg);
      by_a_leg_less[i] = std::max(by_a_leg_less[i], there[i] - leg);
    }
  }
  return is_on_ground ? Range{by_a_leg_less, by_a_leg_more} : Range{by_a_leg_more, by_a_leg_less};
}

}  // namespace navkiln::astar
