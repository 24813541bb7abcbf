#include "link_bounds.hpp"

namespace navkiln::astar {

OpenLinks OpenLinks::of(const SearchRequest& request) {
  const MeshView& mesh = request.queries.mesh();
  const auto straight = [&](const MeshPoint& from, const MeshPoint& to) {
    return request.costs.cheapest * ground_distance(from.position, to.position);
  };
  OpenLinks links;
  double to_entrance = infinity;
  for (const PassageId id : mesh.passages.ids()) {
    const Passage& passage = mesh.passages[id];
    if (!may_take(passage, mesh, request.costs)) continue;
    links.any = true;
    const double cost = request.costs.of(passage);
    const double before = straight(request.from, passage.from);
    const double after = cost + straight(passage.to, request.to);
    links.least_detour = std::min(links.least_detour, before + after);
    if (cost >= straight(passage.from, passage.to)) continue;
    links.shortcuts.add(passage.from.position, after);
    to_entrance = std::min(to_entrance, before);
  }
  links.least_cost = to_entrance + links.shortcuts.from_entrance();
  return links;
}

}  // namespace navkiln::astar
