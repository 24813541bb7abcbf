#include "landmarks.hpp"

#include <vector>

#include <navkiln/kit/geometry/segments.hpp>

namespace navkiln::astar {

// Each landmark is as far as can be from those before it. The first is the farthest from anywhere.
Landmarks::Landmarks(const NavMesh& mesh, Metric metric, const Context& context)
    : mesh_(mesh), metric_(metric) {
  for (const CornerId edge : mesh.corners.ids()) {
    if (!mesh.corners[edge].twin.valid()) continue;
    widest_portal_ = std::max(widest_portal_, ground_distance(mesh.start(edge), mesh.end(edge)));
  }
  DistanceField field(mesh, metric);
  sites_ = field.sites();
  distances_.resize(field.site_count());
  Table<SiteId, double> to_nearest(field.site_count(), infinity);
  std::vector<PolygonId> next = polyanya::farthest_polygons(mesh, sites_, to_nearest);
  next = polyanya::farthest_polygons(mesh, sites_, field.measure_from(next));
  for (std::size_t landmark = 0; landmark < count; ++landmark) {
    context.stop_if_cancelled();
    const Table<SiteId, double>& measured = field.measure_from(next);
    for (const SiteId site : measured.ids()) {
      distances_[site][landmark] = static_cast<float>(measured[site]);
      to_nearest[site] = std::min(to_nearest[site], measured[site]);
      rounding_ = std::max(rounding_, measured[site] * 1e-6);
    }
    next = polyanya::farthest_polygons(mesh, sites_, to_nearest);
  }
}

// The sites round the goal bound its distance from each landmark, from above and below.
Landmarks::Goal Landmarks::goal_at(Vec3 point, PolygonId original) const {
  Distances most;
  Distances least;
  most.fill(std::numeric_limits<float>::max());
  least.fill(std::numeric_limits<float>::lowest());
  for (const CornerId corner : mesh_.polygons[original].corners) {
    const Vec3 site =
        metric_ == Metric::ground ? mesh_.start(corner) : kit::middle_of(mesh_, corner);
    const auto leg = static_cast<float>(ground_distance(site, point) - rounding_);
    const Distances& there = distances_[sites_[corner]];
    for (std::size_t i = 0; i < count; ++i) {
      most[i] = std::min(most[i], there[i] + leg);
      least[i] = std::max(least[i], there[i] - leg);
    }
  }
  // A way over midpoints ends with one of those very legs, so there the bolder bounds hold.
  return metric_ == Metric::midpoints ? Goal{most, least} : Goal{least, most};
}

double Landmarks::to_go(Vec3 point, PolygonId original, const Goal& goal) const {
  const CornerId corner = mesh_.polygons[original].corners.first;
  return to_go(corner, goal) - ground_distance(mesh_.start(corner), point);
}

}  // namespace navkiln::astar
