#pragma once

#include <navkiln/nav_mesh.hpp>
#include <span>

#include <navkiln/kit/search/open_list.hpp>
#include "planner/polyanya/sites.hpp"
#include "terrain.hpp"

namespace navkiln::astar {

using polyanya::SiteId;

// Where distances are measured, and how.
enum class Metric : std::uint8_t {
  ground,     // at vertices, and close to the shortest ways on the ground
  midpoints,  // at the middles of portals, and exactly those of the graph between them
};

// The cost over a terrain from the nearest of some polygons to each site of a mesh.
class DistanceField {
 public:
  DistanceField(const Terrain& terrain, Metric metric);

  // Each corner's vertex, or the middle of its edge. A pinch vertex is a site for each of its fans.
  [[nodiscard]] const Table<CornerId, SiteId>& sites() const { return sites_; }
  [[nodiscard]] std::size_t site_count() const { return places_.size(); }

  // Measures from the centres of `sources`. It is infinite where they do not lead.
  const Table<SiteId, double>& measure_from(std::span<const PolygonId> sources);

 private:
  struct Portal {
    SiteId start;
    SiteId end;
    PolygonId behind;  // none at a wall
    CornerId twin;
  };

  void cross(const Portal& portal);
  void land(HopId id);
  void spread_from(const MeshPoint& point, double distance, CornerId entrance = {});
  template <class Wave>
  void spread(PolygonId polygon, CornerId entrance, const Wave& wave);
  void queue_exits(IdRange<CornerId> edges, CornerId entrance);

  const MeshView& mesh_;
  const Terrain& terrain_;
  Metric metric_;
  Table<CornerId, SiteId> sites_;
  Table<CornerId, Portal> portals_;
  Table<SiteId, Vec3> places_;
  Table<SiteId, double> distances_;
  Table<CornerId, double> when_queued_;  // the sum of the distances of a portal's ends
  Table<HopId, double> to_hops_;
  kit::OpenList open_;  // portals by their corners, and then hops
};

}  // namespace navkiln::astar
