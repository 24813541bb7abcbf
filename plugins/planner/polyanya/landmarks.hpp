#pragma once

#include <array>
#include <navkiln/context.hpp>
#include <navkiln/kit/lanes.hpp>
#include <vector>

#include "sight.hpp"
#include "sites.hpp"

namespace navkiln::polyanya {

// The exact distances from a few far-flung vertices of each island to all its others. The triangle
// inequality makes a lower bound of them (Goldberg and Harrelson, 2005), which an edit cannot
// break: it only ever takes ground away.
class Landmarks {
 public:
  static constexpr std::size_t count = 16;

  // One for each landmark, four to a vector register, and all in one cache line.
  using Lanes = kit::FloatLanes;
  struct alignas(64) Distances : std::array<Lanes, count / 4> {};

  // Whether they would know enough more than the straight line to repay consulting them.
  static bool are_worthwhile(const MeshQueries& queries, const Pivots& pivots,
                             const Context& context);

  Landmarks(const MeshQueries& queries, const Pivots& pivots, const Context& context);

  // Of a point in an original polygon. The ways to it come by the vertices that it sees.
  [[nodiscard]] Distances distances_of(const MeshPoint& point, SightMemory& memory) const;

  // No way from a corner to the point with these distances is shorter.
  [[nodiscard]] double to_go(CornerId corner, const Distances& goal) const {
    if (!sites_.holds(corner)) return 0;
    const Distances& here = distances_[sites_[corner]];
    Lanes most{};
    for (std::size_t i = 0; i < here.size(); ++i) {
      most = kit::most(most, kit::most(here[i] - goal[i], goal[i] - here[i]));
    }
    return std::max(std::max(most[0], most[1]), std::max(most[2], most[3])) - rounding_;
  }

 private:
  const MeshQueries& queries_;
  Table<CornerId, SiteId> sites_;
  Table<SiteId, Distances> distances_;
  double rounding_ = 0;  // more than floats lose of a difference of distances
};

}  // namespace navkiln::polyanya
