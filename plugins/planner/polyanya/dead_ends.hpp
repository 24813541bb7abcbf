#pragma once

#include <navkiln/nav_mesh.hpp>

namespace navkiln::polyanya {

// The portals that are the only way between two parts of an island: its bridges (Tarjan, 1974).
// Edits add no ground, so a portal that they leave whole is still the only way.
class DeadEnds {
 public:
  explicit DeadEnds(const NavMesh& mesh);

  [[nodiscard]] std::uint32_t rank_of(PolygonId original) const { return ranks_[original]; }

  // Whether a walk through an edge would have to come back through it, to reach that rank.
  [[nodiscard]] bool misleads(CornerId edge, std::uint32_t goal_rank) const {
    return behind_.holds(edge) && goal_rank - behind_[edge].first >= behind_[edge].count;
  }

 private:
  // `count` ranks from `first`, wrapping round.
  struct RankRange {
    std::uint32_t first = 0;
    std::uint32_t count = UINT32_MAX;
  };

  Table<PolygonId, std::uint32_t> ranks_;  // depth first, so those behind a bridge are consecutive
  Table<CornerId, RankRange> behind_;
};

}  // namespace navkiln::polyanya
