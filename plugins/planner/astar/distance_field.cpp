// A wave spreads from polygon to polygon. On the ground, the distances of a portal's two ends fix
// the point from which the wave seems to come (Novotni and Klein, "Computing Geodesic Distances on
// Triangular Meshes", 2002), so it is not bent along the edges of the mesh. Seen at the rate of the
// polygon that it enters, it is refracted as a cheapest way is.

#include "distance_field.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <navkiln/kit/geometry/segments.hpp>

namespace navkiln::astar {
namespace {

// The two sides of a portal share one.
polyanya::Sites sites_at_middles(const MeshView& mesh) {
  polyanya::Sites sites{.of_corner = Table<CornerId, SiteId>(mesh.corners.size())};
  for (const CornerId edge : mesh.corners.ids()) {
    const CornerId twin = mesh.corners[edge].twin;
    sites.of_corner[edge] =
        twin < edge ? sites.of_corner[twin] : sites.places.add(kit::middle_of(mesh, edge));
  }
  return sites;
}

// A wave behind a portal. Coordinates are along the portal from its start, and away from it on
// either side. They are in units of cost, so `axis` is as long as the rate behind the portal.
class RefractedWave {
 public:
  RefractedWave(Vec3 start, Vec3 end, double at_start, double at_end, double rate)
      : start_(start),
        width_(rate * ground_distance(start, end)),
        axis_((end - start) * (rate * rate / width_)),
        at_start_(at_start),
        at_end_(at_end),
        source_along_((at_start * at_start - at_end * at_end + width_ * width_) / (2 * width_)),
        source_away_(
            std::sqrt(std::max(0.0, at_start * at_start - source_along_ * source_along_))) {}

  double operator()(Vec3 point) const {
    const double along = ground_dot(point - start_, axis_);
    const double away = std::abs(turn({}, axis_, point - start_));
    const double depth = source_away_ + away;
    const double crossing = source_along_ * away + along * source_away_;  // times `depth`
    const auto leg = [](double x, double y) { return std::sqrt(x * x + y * y); };
    const bool in_view = crossing > 0 && crossing < width_ * depth;
    return in_view ? leg(along - source_along_, depth)
                   : std::min(at_start_ + leg(along, away), at_end_ + leg(along - width_, away));
  }

 private:
  Vec3 start_;
  double width_;
  Vec3 axis_;
  double at_start_;
  double at_end_;
  double source_along_;
  double source_away_;
};

}  // namespace

DistanceField::DistanceField(const Terrain& terrain, Metric metric)
    : mesh_(terrain.mesh()), terrain_(terrain), metric_(metric), portals_(mesh_.corners.size()) {
  polyanya::Sites sites =
      metric == Metric::ground ? polyanya::sites_at_vertices(mesh_) : sites_at_middles(mesh_);
  sites_ = std::move(sites.of_corner);
  places_ = std::move(sites.places);
  for (const PolygonId id : mesh_.polygons.ids()) {
    const Polygon& polygon = mesh_.polygons[id];
    for (const CornerId edge : polygon.corners) {
      const Corner& corner = mesh_.corners[edge];
      if (!corner.neighbour.valid()) continue;
      const CornerId end = metric == Metric::ground ? polygon.corners.after(edge) : edge;
      portals_[edge] = {sites_[edge], sites_[end], corner.neighbour, corner.twin};
    }
  }
}

const Table<SiteId, double>& DistanceField::measure_from(std::span<const PolygonId> sources) {
  distances_.assign(places_.size(), infinity);
  when_queued_.assign(portals_.size(), infinity);
  to_hops_.assign(terrain_.hops().size(), infinity);
  for (const PolygonId source : sources) spread_from({mesh_.centre(source), source}, 0);
  while (!open_.empty()) {
    const CornerId edge(open_.pop());
    if (portals_.holds(edge)) {
      cross(portals_[edge]);
    } else {
      land(HopId(edge.value - portals_.size()));
    }
  }
  return distances_;
}

void DistanceField::cross(const Portal& portal) {
  if (metric_ == Metric::midpoints) {
    spread_from({places_[portal.start], portal.behind}, distances_[portal.start], portal.twin);
    return;
  }
  spread(portal.behind, portal.twin,
         RefractedWave(places_[portal.start], places_[portal.end], distances_[portal.start],
                       distances_[portal.end], terrain_.rate_in(portal.behind)));
}

// The hop back starts at the landing, so it tells whether the wave has been there sooner.
void DistanceField::land(HopId id) {
  const Terrain::Hop& hop = terrain_.hops()[id];
  const double distance = to_hops_[id] + hop.cost;
  if (distance < to_hops_[hop.back]) spread_from(hop.to, distance);
}

void DistanceField::spread_from(const MeshPoint& point, double distance, CornerId entrance) {
  const double rate = terrain_.rate_in(point.polygon);
  spread(point.polygon, entrance,
         [&](Vec3 place) { return distance + rate * ground_distance(point.position, place); });
}

// `wave` gives the distance of any point in the polygon.
template <class Wave>
void DistanceField::spread(PolygonId polygon, CornerId entrance, const Wave& wave) {
  const IdRange<CornerId> edges = mesh_.polygons[polygon].corners;
  for (const SiteId site : std::as_const(sites_)[edges]) {
    distances_[site] = std::min(distances_[site], wave(places_[site]));
  }
  for (const HopId id : terrain_.hops_from(polygon)) {
    const Terrain::Hop& hop = terrain_.hops()[id];
    const double distance = wave(hop.from.position);
    if (!(distance < to_hops_[id])) continue;
    to_hops_[id] = distance;
    open_.push(distance + hop.cost, portals_.size() + id.value);
  }
  queue_exits(edges, entrance);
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
