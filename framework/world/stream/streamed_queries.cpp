#include "streamed_queries.hpp"

#include <algorithm>

#include "gate_flood.hpp"
#include "path_check.hpp"

namespace navkiln::streaming {
namespace {

// Asks ever wider windows round a start, until the answer lies within half of one's reach, or that
// is `farthest`. `ask(reach, tiles)` adds to the tiles, and gives the answer and how far it is.
template <class Ask>
auto ask_outwards(const StreamedQuery& query, const End& start, double farthest, const Ask& ask) {
  for (double reach = query.directory().grid().side / 2;; reach *= 2) {
    TileSet tiles = start.tiles;
    auto [answer, distance] = ask(std::min(reach, farthest), tiles);
    if (2 * distance <= reach || reach >= farthest || tiles.size() == query.directory().size()) {
      return answer;
    }
  }
}

using Walk = std::optional<Stride> (WorldView::*)(const Place&, Vec3, const QueryOptions&) const;

std::pair<std::optional<Stride>, double> walk(const StreamedQuery& query, const TileSet& tiles,
                                              Walk way, const GivenPoint& from, Vec3 to) {
  const Visit here = query.visit(tiles);
  std::optional<Stride> stride = (here.view().*way)(here.taken_in(from), to, query.options);
  if (!stride) return {stride, 0};
  here.give_out(stride->end);
  return {stride, distance(from.position, stride->end.position)};
}

}  // namespace

bool reachable(const Timeline& timeline, const MeshPoint& from, const MeshPoint& to,
               const QueryOptions& options) {
  const StreamedQuery query(timeline, options);
  const End start = query.locate(from, "start");
  const End goal = query.locate(to, "goal");
  if (start.sides.empty() || goal.sides.empty()) return false;
  if (start.window == goal.window) {
    const Visit here = query.visit(start.window);
    if (here.view().reachable(here.taken_in(from), here.taken_in(to), options)) return true;
  }
  GateGraph graph(query);
  return Reachable(graph, start, goal.position()).includes(graph.approaches(goal, &start));
}

// A stretch of the path at a time.
PathCheck check_path(const Timeline& timeline, const Path& path, const CheckOptions& options) {
  const StreamedQuery query(timeline,
                            QueryOptions{{}, options.costs, options.avoid, options.require});
  const Streamer& streamer = query.streamer;
  if (path.points.empty()) return {.version = query.version->number()};
  require_point_of(path, options.first_point);
  const auto point_at = [&](std::size_t index) {
    return query.turned(path.points[index], "path's point");
  };
  for (std::size_t first = options.first_point;;) {
    Path stretch{.points = {path.points[first]}};
    TileSet tiles = query.directory().near(point_at(first), streamer.link_reach());
    std::size_t weight = streamer.weight_of(tiles);
    std::size_t last = first;
    for (; last + 1 < path.points.size(); ++last) {
      if (last > first && weight > streamer.weight_of_a_part()) break;
      const auto link = std::ranges::find(path.links, last, &PathLink::point);
      const bool is_link = link != path.links.end();
      if (is_link) stretch.links.push_back({.name = link->name, .point = last - first});
      const Vec3 from = point_at(is_link ? last + 1 : last);
      weight += query.add_weighed(
          query.directory().along(from, point_at(last + 1), streamer.link_reach()), tiles);
      stretch.points.push_back(path.points[last + 1]);
    }
    PathCheck check = query.visit(tiles).view().check_path(
        stretch, {.costs = options.costs, .avoid = options.avoid, .require = options.require});
    check.good_points += first;
    if (!check.holds || last + 1 == path.points.size()) return check;
    first = last;
  }
}

std::optional<SurfacePoint> nearest(const Timeline& timeline, const MeshPoint& point,
                                    const NearestOptions& options) {
  if (options.island.valid()) {
    throw Error("a streamed world has no numbers for its islands",
                "leave out the island, and ask `reachable`");
  }
  const StreamedQuery query(timeline, options);
  const Visit here = query.visit(query.tiles_round(point, "point"));
  std::optional<SurfacePoint> found = here.view().nearest(here.taken_in(point), options);
  if (found) here.give_out(*found);
  return found;
}

std::optional<double> height(const Timeline& timeline, Vec3 point, const QueryOptions& options) {
  const StreamedQuery query(timeline, options);
  const TileSet tiles = query.directory().near(query.turned(point, "point"), 0);
  return query.visit(tiles).view().height(point, options);
}

std::optional<Stride> raycast(const Timeline& timeline, const MeshPoint& from, Vec3 to,
                              const QueryOptions& options) {
  const StreamedQuery query(timeline, options);
  const End origin = query.locate(from, "ray's start");
  const Vec3 start = origin.position();
  const Vec3 end = query.turned(to, "ray's end");
  const double length = ground_distance(start, end);
  return ask_outwards(query, origin, length, [&](double reach, TileSet& tiles) {
    const Vec3 stop = reach < length ? lerp(start, end, reach / length) : end;
    add_tiles(query.directory().along(start, stop, 0), tiles);
    return walk(query, tiles, &WorldView::raycast, from, to);
  });
}

// It only ever gets closer to `to`, and so never twice as far from its start.
std::optional<Stride> move(const Timeline& timeline, const MeshPoint& from, Vec3 to,
                           const QueryOptions& options) {
  const StreamedQuery query(timeline, options);
  const End origin = query.locate(from, "move's start");
  const Vec3 start = origin.position();
  const double length = ground_distance(start, query.turned(to, "move's end"));
  return ask_outwards(query, origin, 2 * length, [&](double reach, TileSet& tiles) {
    add_tiles(query.directory().near(start, reach), tiles);
    return walk(query, tiles, &WorldView::move, from, to);
  });
}

std::optional<WallPoint> nearest_wall(const Timeline& timeline, const MeshPoint& point,
                                      double radius, const QueryOptions& options) {
  require_radius(radius);
  const StreamedQuery query(timeline, options);
  const End start = query.locate(point, "point");
  if (start.sides.empty()) return std::nullopt;
  return ask_outwards(query, start, radius, [&](double reach, TileSet& tiles) {
    add_tiles(query.directory().near(start.position(), reach), tiles);
    const Visit here = query.visit(tiles);
    const auto wall = here.view().nearest_wall(here.taken_in(point), radius, options);
    return std::pair(wall, wall ? wall->distance : infinity);
  });
}

double attribute(const Timeline& timeline, const std::string& name, const SurfacePoint& point) {
  const StreamedQuery query(timeline, QueryOptions());
  const Visit here = query.visit(query.directory().near(query.turned(point.position, "point"), 0));
  return here.view().attribute(name, SurfacePoint{here.taken_in(point)});
}

}  // namespace navkiln::streaming
