#include <fmt/core.h>

#include <navkiln/world.hpp>

#include "parallel.hpp"
#include "path_check.hpp"
#include "path_finder.hpp"
#include "random_points.hpp"
#include "reach.hpp"
#include "streamed_calls.hpp"
#include "walls.hpp"

namespace navkiln {
namespace {

// With no polygon, it is snapped.
Place loose(Vec3 point) { return MeshPoint{point}; }

using Walk = Stride (*)(const Query&, const SnappedPoint&, Vec3);

std::optional<Stride> walk(Walk way, const Query& query, const GivenPoint& from,
                           std::string_view start_role, Vec3 to, std::string_view end_role) {
  const auto start = query.snapped(from, start_role);
  const Vec3 end = query.turned(to, end_role);
  if (!start) return std::nullopt;
  Stride stride = way(query, *start, end);
  stride.end.snapped = query.moved(from, *start);
  if (stride.wall) stride.wall->snapped = stride.end.snapped;
  return stride;
}

void search(const Timeline& timeline, const GivenPoint& from, std::span<const GivenPoint> goals,
            const PathOptions& options, Path& path) {
  if (const auto* streamed = timeline.streamed()) {
    const auto whole_way = streamed->begin_search(timeline, from, goals, options, Pace::at_once);
    whole_way->advance(UINT64_MAX);
    path = whole_way->path();
  } else {
    const Query query(timeline, options);
    PathFinder(query, from, goals, options, path).advance();
  }
}

}  // namespace

Path WorldView::find_path(Vec3 from, Vec3 to, const PathOptions& options) const {
  return find_path(loose(from), loose(to), options);
}

Path WorldView::find_path(const Place& from, Vec3 to, const PathOptions& options) const {
  return find_path(from, loose(to), options);
}

Path WorldView::find_path(const Place& from, const Place& to, const PathOptions& options) const {
  Path path;
  find_path(from, to, options, path);
  return path;
}

void WorldView::find_path(Vec3 from, Vec3 to, const PathOptions& options, Path& path) const {
  find_path(loose(from), loose(to), options, path);
}

void WorldView::find_path(const Place& from, Vec3 to, const PathOptions& options,
                          Path& path) const {
  find_path(from, loose(to), options, path);
}

void WorldView::find_path(const Place& from, const Place& to, const PathOptions& options,
                          Path& path) const {
  search(*timeline_, from.point(), {&to.point(), 1}, options, path);
}

Path WorldView::find_path_to_nearest(Vec3 from, std::span<const Vec3> goals,
                                     const PathOptions& options) const {
  return find_path_to_nearest(loose(from), goals, options);
}

Path WorldView::find_path_to_nearest(const Place& from, std::span<const Vec3> goals,
                                     const PathOptions& options) const {
  std::vector<GivenPoint> points;
  points.reserve(goals.size());
  for (const Vec3 goal : goals) points.push_back({goal});
  Path path;
  search(*timeline_, from.point(), points, options, path);
  return path;
}

std::vector<Path> WorldView::find_paths(std::span<const PathQuery> queries,
                                        const PathOptions& options, int threads) const {
  if (threads < 0) {
    throw Error(fmt::format("the number of threads is {}", threads), "give 0 to use every core");
  }
  const WorldView pinned = pin();
  std::vector<Path> paths(queries.size());
  ParallelLoop(queries.size(), std::min(threads, executor_concurrency()))
      .run([&](std::size_t i, int /*job*/) {
        pinned.find_path(queries[i].from, queries[i].to, options, paths[i]);
      });
  return paths;
}

bool WorldView::reachable(Vec3 from, Vec3 to, const QueryOptions& options) const {
  return reachable(loose(from), loose(to), options);
}

bool WorldView::reachable(const Place& from, Vec3 to, const QueryOptions& options) const {
  return reachable(from, loose(to), options);
}

bool WorldView::reachable(const Place& from, const Place& to, const QueryOptions& options) const {
  if (const auto* streamed = timeline_->streamed())
    return streamed->reachable(*timeline_, from.point(), to.point(), options);
  const Query query(*timeline_, options);
  const auto start = query.snapped(from.point(), "start");
  const auto goal = query.snapped(to.point(), "goal");
  return start && goal && is_reachable(query, *start, *goal);
}

PathCheck WorldView::check_path(const Path& path, const CheckOptions& options) const {
  if (const auto* streamed = timeline_->streamed())
    return streamed->check_path(*timeline_, path, options);
  const Query query(*timeline_, {}, {options.costs, options.avoid, options.require});
  return navkiln::check_path(query, path, options.first_point);
}

std::optional<SurfacePoint> WorldView::nearest(Vec3 point, const NearestOptions& options) const {
  return nearest(loose(point), options);
}

// Whoever names an island asks for a point of it, whatever lies between.
std::optional<SurfacePoint> WorldView::nearest(const Place& place,
                                               const NearestOptions& options) const {
  if (const auto* streamed = timeline_->streamed())
    return streamed->nearest(*timeline_, place.point(), options);
  const Query query(*timeline_, options);
  SnapRules rules = query.snap_rules();
  rules.downward = options.downward;
  std::optional<MeshPoint> found = query.snapped(place.point(), "point", rules);
  if (options.island.valid() && !(found && query.mesh.island(found->polygon) == options.island)) {
    found = query.mesh.nearest_where(query.turned(place.point().position, "point"), query.snap,
                                     {.costs = &query.costs,
                                      .island = options.island,
                                      .downward = options.downward,
                                      .through_walls = true});
  }
  if (!found) return std::nullopt;
  SurfacePoint answer = query.answer(*found);
  answer.snapped = query.moved(place.point(), *found);
  return answer;
}

std::optional<double> WorldView::height(Vec3 point, const QueryOptions& options) const {
  if (const auto* streamed = timeline_->streamed())
    return streamed->height(*timeline_, point, options);
  const Query query(*timeline_, options);
  SnapRules rules = query.snap_rules();
  rules.snap.across = 0;
  const auto found = query.snapped({point}, "point", rules);
  return found ? std::optional(found->position.y) : std::nullopt;
}

std::optional<Stride> WorldView::raycast(Vec3 from, Vec3 to, const QueryOptions& options) const {
  return raycast(loose(from), to, options);
}

std::optional<Stride> WorldView::raycast(const Place& from, Vec3 to,
                                         const QueryOptions& options) const {
  if (const auto* streamed = timeline_->streamed())
    return streamed->raycast(*timeline_, from.point(), to, options);
  return walk(navkiln::raycast, Query(*timeline_, options), from.point(), "ray's start", to,
              "ray's end");
}

std::optional<Stride> WorldView::move(Vec3 from, Vec3 to, const QueryOptions& options) const {
  return move(loose(from), to, options);
}

std::optional<Stride> WorldView::move(const Place& from, Vec3 to,
                                      const QueryOptions& options) const {
  if (const auto* streamed = timeline_->streamed())
    return streamed->move(*timeline_, from.point(), to, options);
  return walk(slide, Query(*timeline_, options), from.point(), "move's start", to, "move's end");
}

std::optional<WallPoint> WorldView::nearest_wall(Vec3 point, double radius,
                                                 const QueryOptions& options) const {
  return nearest_wall(loose(point), radius, options);
}

std::optional<WallPoint> WorldView::nearest_wall(const Place& place, double radius,
                                                 const QueryOptions& options) const {
  if (const auto* streamed = timeline_->streamed())
    return streamed->nearest_wall(*timeline_, place.point(), radius, options);
  require_radius(radius);
  const Query query(*timeline_, options);
  const auto start = query.snapped(place.point(), "point");
  auto found = start ? navkiln::nearest_wall(query, *start, radius) : std::nullopt;
  if (found) found->snapped = query.moved(place.point(), *start);
  return found;
}

std::vector<std::string> WorldView::warnings_for(const QueryOptions& options) const {
  const Query query(*timeline_, options);
  std::vector<std::string> warnings;
  query.version.cost_table().list_unknown_names(query.filter, warnings);
  return warnings;
}

std::vector<SurfacePoint> WorldView::random_points(std::size_t count,
                                                   const RandomOptions& options) const {
  if (const auto* streamed = timeline_->streamed())
    return streamed->random_points(*timeline_, count, options);
  return navkiln::random_points(Query(*timeline_, options), count, options);
}

WorldView WorldView::pin() const { return WorldView(timeline_->branch()); }
std::uint64_t WorldView::version() const { return timeline_->newest()->number(); }

const NavMesh& WorldView::mesh() const {
  const SharedState& shared = timeline_->shared_state();
  return is_streamed() ? *shared.streamed->whole(shared).mesh(agent().name)
                       : *shared.editor.original()->mesh().original;
}
const Agent& WorldView::agent() const {
  return timeline_->shared_state().editor.original()->mesh().original->agent;
}
bool WorldView::is_streamed() const { return timeline_->is_streamed(); }
std::vector<Anchor> WorldView::anchors() const {
  return is_streamed() ? timeline_->newest()->stream()->anchorage->anchors : std::vector<Anchor>();
}
bool WorldView::takes_geometry() const { return timeline_->shared_state().level.is_editable(); }
Frame WorldView::frame() const { return timeline_->shared_state().frame; }
const std::vector<std::string>& WorldView::warnings() const {
  return timeline_->shared_state().warnings;
}

std::string_view to_string(PathStatus status) {
  switch (status) {
    case PathStatus::ok:
      return "ok";
    case PathStatus::partial:
      return "partial";
    case PathStatus::unreachable:
      return "unreachable";
    case PathStatus::over_budget:
      return "over_budget";
    case PathStatus::off_mesh:
      break;
  }
  return "off_mesh";
}

}  // namespace navkiln
