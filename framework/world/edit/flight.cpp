#include "flight.hpp"

#include <algorithm>
#include <array>
#include <navkiln/kit/text.hpp>

namespace navkiln::carving {
namespace {

using Arc = std::array<Vec3, 10>;

Arc arc_of(const LinkEnds& ends, const NavMesh& mesh) {
  Vec3 high = ends.from.position;
  Vec3 low = ends.to.position;
  if (high.y < low.y) std::swap(high, low);
  // A mesh ends a radius and up to two cells short of its floor's edge.
  constexpr double latest_brink = 0.75;
  const double to_brink = mesh.agent.radius + 2 * mesh.grid.cell;
  const double brink = std::min(to_brink / ground_distance(high, low), latest_brink);

  Arc arc{high};
  for (std::size_t i = 1; i < arc.size(); ++i) {
    const double fallen = static_cast<double>(i - 1) / static_cast<double>(arc.size() - 2);
    arc[i] = lerp(high, low, std::lerp(brink, 1.0, fallen));
    arc[i].y = std::lerp(high.y, low.y, fallen * fallen);
  }
  return arc;
}

}  // namespace

bool is_blockable(const Link& link) {
  if (link.blockable) return *link.blockable;
  const std::string area = kit::lower_case(link.area);
  return area == "jump" || area == "drop";
}

Bounds flight_bounds(const LinkEnds& ends) {
  Bounds bounds;
  bounds.add(ends.from.position);
  bounds.add(ends.to.position);
  return bounds;
}

bool is_in_the_way(std::span<const Shape> obstacle, const LinkEnds& ends, const NavMesh& mesh) {
  const Bounds bounds = flight_bounds(ends);
  return std::any_of(obstacle.begin(), obstacle.end(), [&](const Shape& part) {
    if (!part.bounds.touches(bounds)) return false;
    const Arc arc = arc_of(ends, mesh);
    const auto enters = [&](Vec3 from, Vec3 to) { return part.is_entered(from, to, 0); };
    return std::adjacent_find(arc.begin(), arc.end(), enters) != arc.end();
  });
}

}  // namespace navkiln::carving
