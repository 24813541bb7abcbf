#include "path_check.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace navkiln {
namespace {

// Every fan of polygons that still has that very point.
void list_places(const Query& query, Vec3 point, std::vector<MeshPoint>& places) {
  const Snap underfoot{.across = 0, .height = query.view.original->agent.height / 2};
  const auto found =
      query.mesh.nearest(query.turned(point, "path's point"), underfoot, &query.costs);
  places.clear();
  if (found) query.mesh.list_sides(*found, query.costs, places);
}

bool is_open(const Query& query, const PathLink& link, const MeshPoint& from, const MeshPoint& to) {
  const double rounding = 4 * query.mesh.epsilon();
  const auto is_at = [&](const MeshPoint& end, const MeshPoint& point) {
    return ground_distance(end.position, point.position) <= rounding &&
           query.mesh.walk_straight(end, point, query.costs, nullptr);
  };
  const Vec3 margin{rounding, infinity, rounding};
  Array<PolygonId> near(query.fresh_scratch());
  query.mesh.list_polygons(Bounds{from.position, from.position}.grown(margin), near);
  for (const PolygonId polygon : near) {
    if (!query.view.passages_from.holds(polygon)) continue;
    for (const PassageId id : query.view.passages_from[polygon]) {
      const Passage& passage = query.view.passages[id];
      if (passage.link->name == link.name && query.allows(passage) && is_at(passage.from, from) &&
          is_at(passage.to, to)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

void require_point_of(const Path& path, std::size_t first_point) {
  if (first_point < path.points.size()) return;
  throw Error(
      fmt::format("first_point is {}, but the path has {} points", first_point, path.points.size()),
      "count the points from 0");
}

// It keeps track of the fans that it can be in, so that no path holds through a new pinch vertex.
PathCheck check_path(const Query& query, const Path& path, std::size_t first_point) {
  PathCheck check{.version = query.version.number()};
  if (path.points.empty()) return check;
  require_point_of(path, first_point);
  std::vector<MeshPoint>& here = query.workspace.starts;
  std::vector<MeshPoint>& next = query.workspace.goals;
  list_places(query, path.points[first_point], here);
  for (check.good_points = first_point; !here.empty(); here.swap(next)) {
    const std::size_t point = check.good_points++;
    check.holds = check.good_points == path.points.size();
    if (check.holds) break;
    const auto link = std::find_if(path.links.begin(), path.links.end(),
                                   [&](const PathLink& each) { return each.point == point; });
    list_places(query, path.points[point + 1], next);
    std::erase_if(next, [&](const MeshPoint& to) {
      return std::none_of(here.begin(), here.end(), [&](const MeshPoint& from) {
        return link != path.links.end()
                   ? is_open(query, *link, from, to)
                   : query.mesh.walk_straight(from, to, query.costs, nullptr).has_value();
      });
    });
  }
  return check;
}

}  // namespace navkiln
