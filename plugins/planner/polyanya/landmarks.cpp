#include "landmarks.hpp"

#include <algorithm>
#include <limits>

#include <navkiln/kit/search/open_list.hpp>

namespace navkiln::polyanya {
namespace {

using kit::Vec2;

// Dijkstra's search over pivots, each of which looks into its whole shadow.
class Flood {
 public:
  Flood(const MeshQueries& queries, const Pivots& pivots, const Table<CornerId, SiteId>& sites,
        std::size_t site_count, const Context& context)
      : mesh_(queries.mesh()),
        epsilon_(queries.epsilon()),
        pivots_(pivots),
        sites_(sites),
        context_(context),
        distances_(site_count) {}

  // The distance to each site from the first corner of the source on its island.
  const Table<SiteId, double>& from(std::span<const PolygonId> sources) {
    distances_.assign(distances_.size(), infinity);
    arrivals_.assign(pivots_.all.size(), {});
    behind_ = 0;
    for (const PolygonId source : sources) {
      const auto sight = sight_from(mesh_.polygons[source].corners.first);
      sight.look_from(source);
      sight.cross_all();
    }
    while (!open_.empty()) {
      const PivotId id(open_.pop());
      if (!std::exchange(arrivals_[id].is_open, false)) continue;
      context_.stop_if_cancelled();
      const Pivot& pivot = pivots_.all[id];
      const auto sight = sight_from(pivot.corner);
      behind_ = arrivals_[id].length;
      sight.look_into_shadow(pivot, arrivals_[id].heading);
      sight.cross_all();
    }
    return distances_;
  }

  void see(const Sighting& sighting) {
    const double length = behind_ + norm(sighting.offset);
    double& distance = distances_[sites_[sighting.corner]];
    distance = std::min(distance, length);
    const PivotId id = pivots_.at[sighting.corner];
    if (!id.valid() || !(length < arrivals_[id].length * clearly_less)) return;
    arrivals_[id] = {length, sighting.heading,
                     length > 0 && pivots_.all[id].is_grazed_by(sighting.heading, epsilon_)};
    if (arrivals_[id].is_open) open_.push(length, id.value);
  }
  void light(PolygonId /*polygon*/, const kit::Cone& /*cone*/) {}

 private:
  struct Arrival {
    double length = infinity;
    Vec2 heading;
    bool is_open = false;
  };

  Sight<Flood> sight_from(CornerId corner) {
    return {mesh_, epsilon_, kit::on_ground(mesh_.start(corner)), *this, memory_};
  }

  const MeshView& mesh_;
  double epsilon_;
  const Pivots& pivots_;
  const Table<CornerId, SiteId>& sites_;
  const Context& context_;
  Table<SiteId, double> distances_;
  Table<PivotId, Arrival> arrivals_;
  kit::OpenList open_;
  SightMemory memory_;
  double behind_ = 0;  // the distance of the eye
};

std::vector<PolygonId> farthest_on_each_island(const MeshQueries& queries,
                                               const Table<CornerId, SiteId>& sites,
                                               const Table<SiteId, double>& distances) {
  return farthest_polygons(queries.mesh(), sites, distances,
                           [&](PolygonId polygon) { return queries.island(polygon).value; });
}

}  // namespace

// On an open field with small obstacles, ways are all but straight.
bool Landmarks::are_worthwhile(const MeshQueries& queries, const Pivots& pivots,
                               const Context& context) {
  const NavMesh& mesh = *queries.mesh().original;
  const auto [sites, places] = sites_at_vertices(queries.mesh());
  const Table<SiteId, double> unknown(places.size(), infinity);
  const std::vector<PolygonId> sources = farthest_on_each_island(queries, sites, unknown);
  Flood flood(queries, pivots, sites, unknown.size(), context);
  const Table<SiteId, double>& measured = flood.from(sources);
  double walked = 0;
  double straight = 0;
  for (const Polygon& polygon : mesh.polygons) {
    const CornerId source = mesh.polygons[sources[polygon.island.value]].corners.first;
    walked += measured[sites[polygon.corners.first]];
    straight += ground_distance(mesh.start(source), mesh.start(polygon.corners.first));
  }
  return walked > 1.01 * straight;
}

// Each landmark is as far as can be from those before it.
Landmarks::Landmarks(const MeshQueries& queries, const Pivots& pivots, const Context& context)
    : queries_(queries) {
  Sites sites = sites_at_vertices(queries.mesh());
  sites_ = std::move(sites.of_corner);
  distances_.resize(sites.places.size());
  Flood flood(queries, pivots, sites_, distances_.size(), context);
  Table<SiteId, double> from_any(distances_.size(), infinity);
  double farthest = 0;
  for (std::size_t i = 0; i < count; ++i) {
    context.stop_if_cancelled();
    const Table<SiteId, double>& measured =
        flood.from(farthest_on_each_island(queries, sites_, from_any));
    for (const SiteId site : measured.ids()) {
      distances_[site][i / 4][i % 4] = static_cast<float>(measured[site]);
      from_any[site] = std::min(from_any[site], measured[site]);
      farthest = std::max(farthest, measured[site]);
    }
  }
  // If rounding has hidden a site, this is infinite, and the landmarks bound nothing.
  rounding_ = farthest * 5e-7 + 4 * queries.epsilon();
}

Landmarks::Distances Landmarks::distances_of(const MeshPoint& point, SightMemory& memory) const {
  struct Viewer {
    const Landmarks& landmarks;
    Distances least;

    void see(const Sighting& sighting) {
      const auto leg = static_cast<float>(norm(sighting.offset));
      const Distances& there = landmarks.distances_[landmarks.sites_[sighting.corner]];
      for (std::size_t i = 0; i < least.size(); ++i) {
        least[i] = kit::least(there[i] + leg, least[i]);
      }
    }
    void light(PolygonId /*polygon*/, const kit::Cone& /*cone*/) {}
  } viewer{*this};
  viewer.least.fill(Lanes{} + std::numeric_limits<float>::max());
  const Sight sight(queries_.mesh(), queries_.epsilon(), kit::on_ground(point.position), viewer,
                    memory);
  sight.look_from(point.polygon);
  sight.cross_all();
  return viewer.least;
}

}  // namespace navkiln::polyanya
