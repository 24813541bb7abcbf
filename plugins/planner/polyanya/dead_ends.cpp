#include "dead_ends.hpp"

#include <algorithm>
#include <vector>

namespace navkiln::polyanya {
namespace {

constexpr std::uint32_t unranked = UINT32_MAX;

struct Visit {
  PolygonId polygon;
  CornerId entrance;
  IdRange<CornerId> edges_left;
  std::uint32_t lowest_reached = 0;  // the lowest rank next to this polygon or any found from it
};

}  // namespace

DeadEnds::DeadEnds(const MeshView& mesh)
    : ranks_(mesh.polygons.size(), unranked), behind_(mesh.corners.size()) {
  std::uint32_t next_rank = 0;
  std::vector<Visit> stack;
  const auto enter = [&](PolygonId polygon, CornerId entrance) {
    stack.push_back({polygon, entrance, mesh.polygons[polygon].corners, next_rank});
    ranks_[polygon] = next_rank++;
  };
  const auto leave = [&] {
    const Visit done = stack.back();
    stack.pop_back();
    if (stack.empty()) return;
    stack.back().lowest_reached = std::min(stack.back().lowest_reached, done.lowest_reached);
    const std::uint32_t rank = ranks_[done.polygon];
    if (done.lowest_reached < rank) return;
    behind_[done.entrance] = {rank, next_rank - rank};
    behind_[mesh.corners[done.entrance].twin] = {next_rank, rank - next_rank};
  };

  for (const PolygonId root : ranks_.ids()) {
    if (ranks_[root] == unranked) enter(root, {});
    while (!stack.empty()) {
      Visit& visit = stack.back();
      if (visit.edges_left.empty()) {
        leave();
        continue;
      }
      const CornerId exit(visit.edges_left.first.value++);
      const Corner& corner = mesh.corners[exit];
      if (!corner.neighbour.valid() || corner.twin == visit.entrance) continue;
      if (ranks_[corner.neighbour] == unranked) {
        enter(corner.neighbour, exit);
      } else {
        visit.lowest_reached = std::min(visit.lowest_reached, ranks_[corner.neighbour]);
      }
    }
  }
}

}  // namespace navkiln::polyanya
