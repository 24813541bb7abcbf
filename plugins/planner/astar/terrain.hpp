#pragma once

#include <navkiln/mesh_queries.hpp>
#include <vector>

namespace navkiln::astar {

using HopId = Id<struct HopTag>;

// What each area type costs while landmarks are measured. With no costs, all are 1.
std::vector<double> measuring_rates(const MeshView& mesh, const AreaCosts* costs);

// The ground and the links over which landmarks are measured: a version with no obstacle, and what
// its area types cost.
class Terrain {
 public:
  // One direction of a link. Even a one-way link has both, so a distance is the same there and
  // back.
  struct Hop {
    MeshPoint from;
    MeshPoint to;
    double cost = 0;
    HopId back;
  };

  // All at a rate of 1, and with no link. The version must outlive it.
  explicit Terrain(const MeshQueries& version);
  Terrain(const MeshQueries& version, const AreaCosts* costs);

  [[nodiscard]] const MeshQueries& version() const { return version_; }
  [[nodiscard]] const MeshView& mesh() const { return mesh_; }

  [[nodiscard]] double rate_of(Area area) const { return rates_[static_cast<std::size_t>(area)]; }
  [[nodiscard]] double rate_in(PolygonId polygon) const {
    return rate_of(mesh_.polygons[polygon].area);
  }
  [[nodiscard]] double highest_rate() const { return highest_rate_; }

  [[nodiscard]] const Table<HopId, Hop>& hops() const { return hops_; }
  [[nodiscard]] IdRange<HopId> hops_from(PolygonId polygon) const {
    return hops_from_.holds(polygon) ? hops_from_[polygon] : IdRange<HopId>{};
  }

  // The cheapest between exactly these points, if there is any.
  [[nodiscard]] HopId find_hop(Vec3 from, Vec3 to) const;

 private:
  void add_hops();

  const MeshQueries& version_;
  MeshView mesh_;
  std::vector<double> rates_;  // by area type
  double highest_rate_ = 1;
  Table<HopId, Hop> hops_;  // in the order of their first polygons
  Table<PolygonId, IdRange<HopId>> hops_from_;
  std::vector<HopId> by_ends_;
};

}  // namespace navkiln::astar
