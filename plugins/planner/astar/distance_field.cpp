// A wave spreads from polygon to polygon. On the ground, the distances of a portal's two ends fix
// the point from which the wave seems to come (Novotni and Klein, "Computing Geodesic Distances on
// Triangular Meshes", 2002), so it is not bent along the edges of the mesh.

#include "distance_field.hpp"

#include <algorithm>
#include <cmath>

#include <navkiln/kit/geometry/segments.hpp>

namespace navkiln::astar {
namespace {

// The two sides of a portal share one.
polyanya::Sites sites_at_middles(const NavMesh& mesh) {
  polyanya::Sites sites{.of_corner = Table<CornerId, SiteId>(mesh.corners.size())};
  for (const CornerId edge : mesh.corners.ids()) {
    const CornerId twin = mesh.corners[edge].twin;
    sites.of_corner[edge] =
        twin < edge ? sites.of_corner[twin] : sites.places.add(kit::middle_of(mesh, edge));
  }
  return sites;
}

}  // namespace

DistanceField::DistanceField(const NavMesh& mesh, Metric metric)
    : mesh_(mesh), metric_(metric), portals_(mesh.corners.size()) {
  polyanya::Sites sites =
      metric == Metric::ground ? polyanya::sites_at_vertices(mesh) : sites_at_middles(mesh);
  sites_ = std::move(sites.of_corner);
  places_ = std::move(sites.places);
  for (const Polygon& polygon : mesh.polygons) {
    for (const CornerId edge : polygon.corners) {
      const Corner& corner = mesh.corners[edge];
      if (!corner.neighbour.valid()) continue;
      const CornerId end = metric == Metric::ground ? polygon.corners.after(edge) : edge;
      portals_[edge] = {sites_[edge], sites_[end], mesh.polygons[corner.neighbour].corners,
                        corner.twin};
    }
  }
}

const Table<SiteId, double>& DistanceField::measure_from(std::span<const PolygonId> sources) {
  distances_.assign(places_.size(), infinity);
  when_queued_.assign(portals_.size(), infinity);
  for (const PolygonId source : sources) {
    spread_from(mesh_.centre(source), 0, mesh_.polygons[source].corners);
    queue_exits(mesh_.polygons[source].corners, {});
  }
  while (!open_.empty()) {
    const Portal& portal = portals_[CornerId(open_.pop())];
    if (metric_ == Metric::ground) {
      spread_through(portal);
    } else {
      spread_from(places_[portal.start], distances_[portal.start], portal.behind);
    }
    queue_exits(portal.behind, portal.twin);
  }
  return distances_;
}

void DistanceField::spread_from(Vec3 point, double distance, IdRange<CornerId> edges) {
  for (const SiteId site : sites_[edges]) {
    distances_[site] = std::min(distances_[site], distance + ground_distance(point, places_[site]));
  }
}

// Coordinates are along the portal from its start, and away from it on either side.
void DistanceField::spread_through(const Portal& portal) {
  const Vec3 start = places_[portal.start];
  const double width = ground_distance(start, places_[portal.end]);
  const Vec3 direction = (places_[portal.end] - start) * (1 / width);
  const double at_start = distances_[portal.start];
  const double at_end = distances_[portal.end];
  const double source_along = (at_start * at_start - at_end * at_end + width * width) / (2 * width);
  const double source_away =
      std::sqrt(std::max(0.0, at_start * at_start - source_along * source_along));

  for (const SiteId site : sites_[portal.behind]) {
    if (site == portal.start || site == portal.end) continue;
    const double along = ground_dot(places_[site] - start, direction);
    const double away = std::abs(turn({}, direction, places_[site] - start));
    const double depth = source_away + away;
    const double crossing = source_along * away + along * source_away;  // times `depth`
    const auto leg = [](double x, double y) { return std::sqrt(x * x + y * y); };
    const bool in_view = crossing > 0 && crossing < width * depth;
    const double distance =
        in_view ? leg(along - source_along, depth)
                : std::min(at_start + leg(along, away), at_end + leg(along - width, away));
    distances_[site] = std::min(distances_[site], distance);
  }
}

// A portal is crossed again if its ends have come nearer. On the ground that must be by enough to
// matter, since the distances are not exact anyway.
void DistanceField::queue_exits(IdRange<CornerId> edges, CornerId entrance) {
  const double nearer = metric_ == Metric::ground ? 1 - 1e-3 : 1;
  for (const CornerId edge : edges) {
    const Portal& portal = portals_[edge];
    if (!portal.twin.valid() || edge == entrance) continue;
    const double at_start = distances_[portal.start];
    const double at_end = distances_[portal.end];
    if (!(at_start + at_end < when_queued_[edge] * nearer)) continue;
    when_queued_[edge] = when_queued_[portal.twin] = at_start + at_end;
    open_.push(std::min(at_start, at_end), edge.value);
  }
}

}  // namespace navkiln::astar
