#pragma once

#include <algorithm>
#include <array>
#include <navkiln/compiler.hpp>
#include <navkiln/context.hpp>

#include "distance_field.hpp"

namespace navkiln::astar {

// The distances over a terrain from a few far-flung polygons to all that they lead to. Two places
// are at least as far apart as their distances from any landmark differ (Goldberg and Harrelson,
// "Computing the Shortest Path: A* Search Meets Graph Theory", 2005). Unlike the straight line,
// that knows of walls, costs and links.
class Landmarks {
 public:
  static constexpr std::size_t count = 16;

  struct alignas(64) Distances : std::array<float, count> {};

  // A place lies from `near` to `far` from each landmark.
  struct Range {
    Distances near;
    Distances far;

    // It is no distance from any other.
    static Range unknown();

    void include(const Range& other);
  };

  // The terrain must outlive it.
  Landmarks(const Terrain& terrain, Metric metric, const Context& context);

  [[nodiscard]] Metric metric() const { return metric_; }

  // On the ground, a bound can be too high by a part of this, where two waves met in one portal.
  [[nodiscard]] double widest_portal() const { return widest_portal_; }

  // Corners and polygons are the terrain's.
  [[nodiscard]] const Distances& at(CornerId corner) const { return distances_[sites_[corner]]; }

  [[nodiscard]] Range range_of(const MeshPoint& point) const;

  // The least distance between two places. It may be negative.
  [[nodiscard]] NAVKILN_ALWAYS_INLINE static double gap(const Distances& near, const Distances& far,
                                                        const Range& other) {
    const auto by = [&](std::size_t i) {
      return larger(other.near[i] - far[i], near[i] - other.far[i]);
    };
    std::array<float, 4> lanes;  // as many as a vector register holds
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      lanes[i] = larger(larger(by(i), by(i + 4)), larger(by(i + 8), by(i + 12)));
    }
    return larger(larger(lanes[0], lanes[1]), larger(lanes[2], lanes[3]));
  }
  [[nodiscard]] static double gap(const Range& a, const Range& b) { return gap(a.near, a.far, b); }

  // The most by which the distances of two places from one landmark can differ. It is
  // the gap between their far sides.
  [[nodiscard]] static double reach(const Range& a, const Range& b) {
    return gap(a.far, a.near, {b.far, b.near});
  }

 private:
  static float larger(float a, float b) { return a > b ? a : b; }

  const Terrain& terrain_;
  Metric metric_;
  Table<CornerId, SiteId> sites_;
  Table<SiteId, Distances> distances_;
  double widest_portal_ = 0;
  double rounding_ = 0;  // more than a float loses of any distance
};

}  // namespace navkiln::astar
