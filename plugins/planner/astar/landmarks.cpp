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

// The sites round the point bound its distance from each landmark, from above and below.
Landmarks::Range Landmarks::range_of(const MeshPoint& point) const {
  const MeshView& mesh = terrain_.mesh();
  const double rate = terrain_.rate_in(point.polygon);
  Distances most;
  Distances least;
  most.fill(std::numeric_limits<float>::max());
  least.fill(std::numeric_limits<float>::lowest());
  for (const CornerId corner : mesh.polygons[point.polygon].corners) {
    const Vec3 site = metric_ == Metric::ground ? mesh.start(corner) : kit::middle_of(mesh, corner);
    const auto leg = static_cast<float>(rate * ground_distance(site, point.position) - rounding_);
    const Distances& there = at(corner);
    for (std::size_t i = 0; i < count; ++i) {
      most[i] = std::min(most[i], there[i] + leg);
      least[i] = std::max(least[i], there[i] - leg);
    }
  }
  // A way over midpoints ends with one of those very legs, so there the bolder bounds hold.
  return metric_ == Metric::midpoints ? Range{most, least} : Range{least, most};
}

}  // namespace navkiln::astar
