#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <navkiln/world.hpp>

#include "path_check.hpp"
#include "path_finder.hpp"
#include "random_points.hpp"
#include "reach.hpp"
#include "walls.hpp"

namespace navkiln {

Path WorldView::find_path(Vec3 from, Vec3 to, const PathOptions& options) const {
  return find_path_to_nearest(from, {&to, 1}, options);
}

void WorldView::find_path(Vec3 from, Vec3 to, const PathOptions& options, Path& path) const {
  navkiln::find_path(Query(*timeline_, options), from, {&to, 1}, options, path);
}

Path WorldView::find_path_to_nearest(Vec3 from, std::span<const Vec3> goals,
                                     const PathOptions& options) const {
  Path path;
  navkiln::find_path(Query(*timeline_, options), from, goals, options, path);
  return path;
}

std::vector<Path> WorldView::find_paths(std::span<const PathQuery> queries,
                                        const PathOptions& options, int threads) const {
  if (threads < 0) {
    throw Error(fmt::format("the number of threads is {}", threads), "give 0 to use every core");
  }
  const WorldView pinned = pin();
  std::vector<Path> paths(queries.size());
  const int cores = tbb::this_task_arena::max_concurrency();
  tbb::task_arena(threads == 0 ? cores : std::min(threads, cores)).execute([&] {
    tbb::parallel_for(std::size_t{0}, queries.size(), [&](std::size_t i) {
      pinned.find_path(queries[i].from, queries[i].to, options, paths[i]);
    });
  });
  return paths;
}

bool WorldView::reachable(Vec3 from, Vec3 to, const QueryOptions& options) const {
  const Query query(*timeline_, options);
  const auto start = query.snapped(from, "start");
  const auto goal = query.snapped(to, "goal");
  return start && goal && is_reachable(query, *start, *goal);
}

PathCheck WorldView::check_path(const Path& path, const CheckOptions& options) const {
  return navkiln::check_path(Query(*timeline_, {}, {options.costs, options.avoid, options.require}),
                             path, options.first_point);
}

std::optional<SurfacePoint> WorldView::nearest(Vec3 point, const NearestOptions& options) const {
  const Query query(*timeline_, options);
  const auto found = query.mesh.nearest_where(
      query.turned(point, "point"), query.snap,
      {.costs = &query.costs, .island = options.island, .downward = options.downward});
  return found ? std::optional(query.answer(*found)) : std::nullopt;
}

std::optional<double> WorldView::height(Vec3 point, const QueryOptions& options) const {
  const Query query(*timeline_, options);
  const auto found =
      query.mesh.nearest(query.turned(point, "point"), {0, query.snap.height}, &query.costs);
  return found ? std::optional(found->position.y) : std::nullopt;
}

std::optional<Stride> WorldView::raycast(Vec3 from, Vec3 to, const QueryOptions& options) const {
  const Query query(*timeline_, options);
  const auto start = query.snapped(from, "ray's start");
  const Vec3 end = query.turned(to, "ray's end");
  return start ? std::optional(navkiln::raycast(query, *start, end)) : std::nullopt;
}

std::optional<Stride> WorldView::move(Vec3 from, Vec3 to, const QueryOptions& options) const {
  const Query query(*timeline_, options);
  const auto start = query.snapped(from, "move's start");
  const Vec3 end = query.turned(to, "move's end");
  return start ? std::optional(slide(query, *start, end)) : std::nullopt;
}

std::optional<WallPoint> WorldView::nearest_wall(Vec3 point, double radius,
                                                 const QueryOptions& options) const {
  require_radius(radius);
  const Query query(*timeline_, options);
  const auto start = query.snapped(point, "point");
  return start ? navkiln::nearest_wall(query, *start, radius) : std::nullopt;
}

std::vector<SurfacePoint> WorldView::random_points(std::size_t count,
                                                   const RandomOptions& options) const {
  return navkiln::random_points(Query(*timeline_, options), count, options);
}

WorldView WorldView::pin() const { return WorldView(timeline_->branch()); }
std::uint64_t WorldView::version() const { return timeline_->newest()->number(); }
std::vector<WorldEdit> WorldView::edits() const { return timeline_->newest()->edits(); }

EditedMesh WorldView::edited_mesh() const {
  const auto version = timeline_->newest();
  EditedMesh edited{.version = version->number()};
  if (version->is_original()) {
    edited.mesh = {timeline_->foundation().editor.original(), &mesh()};
    for (const PolygonId polygon : mesh().polygons.ids()) edited.numbers.add(polygon);
    return edited;
  }
  FlatCopy copy = version->mesh().flatten();
  edited.mesh = std::make_shared<const NavMesh>(std::move(copy.mesh));
  edited.numbers = std::move(copy.from_version);
  return edited;
}

const NavMesh& WorldView::mesh() const {
  return *timeline_->foundation().editor.original()->mesh().original;
}
Frame WorldView::frame() const { return timeline_->foundation().frame; }
const std::vector<std::string>& WorldView::warnings() const {
  return timeline_->foundation().warnings;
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
