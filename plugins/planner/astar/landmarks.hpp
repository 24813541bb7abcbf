#pragma once

#include <algorithm>
#include <array>
#include <navkiln/context.hpp>

#include "distance_field.hpp"

namespace navkiln::astar {

// The distances from a few far-flung polygons of each island to all of it. Two places are at least
// as far apart as their distances from any landmark differ (Goldberg and Harrelson, "Computing the
// Shortest Path: A* Search Meets Graph Theory", 2005). Unlike the straight line, that knows of
// walls.
class Landmarks {
 public:
  static constexpr std::size_t count = 16;

  struct alignas(64) Distances : std::array<float, count> {};

  // A site that is nearer to a landmark than `near`, or farther than `far`, has the difference to
  // go.
  struct Goal {
    Distances near;
    Distances far;
  };

  Landmarks(const NavMesh& mesh, Metric metric, const Context& context);

  [[nodiscard]] Metric metric() const { return metric_; }

  // On the ground, a bound can be too high by a part of this, where two waves met in one portal.
  [[nodiscard]] double widest_portal() const { return widest_portal_; }

  [[nodiscard]] Goal goal_at(Vec3 point, PolygonId original) const;

  // Only the corners of the original mesh have sites.
  [[nodiscard]] bool knows(CornerId corner) const { return sites_.holds(corner); }

  // The length that is left from a corner's site.
  [[nodiscard]] double to_go(CornerId corner, const Goal& goal) const {
    const Distances& here = distances_[sites_[corner]];
    const auto gap = [&](std::size_t i) {
      return larger(goal.near[i] - here[i], here[i] - goal.far[i]);
    };
    std::array<float, count / 4> lanes;  // as many as a vector register holds
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      lanes[i] = larger(larger(gap(i), gap(i + 4)), larger(gap(i + 8), gap(i + 12)));
    }
    return larger(larger(lanes[0], lanes[1]), larger(lanes[2], lanes[3]));
  }

  // The length that is left from any point of an original polygon.
  [[nodiscard]] double to_go(Vec3 point, PolygonId original, const Goal& goal) const;

 private:
  static float larger(float a, float b) { return a > b ? a : b; }

  const NavMesh& mesh_;
  Metric metric_;
  Table<CornerId, SiteId> sites_;
  Table<SiteId, Distances> distances_;
  double widest_portal_ = 0;
  double rounding_ = 0;  // more than a float loses of any distance
};

}  // namespace navkiln::astar
