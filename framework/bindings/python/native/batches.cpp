#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "keywords.hpp"
#include "parallel.hpp"
#include "scripts.hpp"
#include "worlds.hpp"

namespace navkiln::python {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr Vec3 nowhere{not_a_number, not_a_number, not_a_number};

// One batch's answer for "no point" is no point to the next, where a single query would throw.
bool is_nowhere(Vec3 point) {
  return std::isnan(point.x) || std::isnan(point.y) || std::isnan(point.z);
}

// Calls `answer(view, index)` for each index, on one version, and `between_turns` now and then.
template <class Answer, class BetweenTurns>
void share_rows(const WorldView& view, std::size_t count, int threads, const Answer& answer,
                const BetweenTurns& between_turns) {
  const WorldView pinned = view.pin();
  const std::size_t rows_in_a_turn =
      std::clamp<std::size_t>(count / (std::size_t{64} * executor_concurrency()), 1, 32);
  const std::size_t turns = (count + rows_in_a_turn - 1) / rows_in_a_turn;
  ParallelLoop(turns, std::min(threads, executor_concurrency())).run([&](std::size_t turn, int) {
    const std::size_t last = std::min(count, (turn + 1) * rows_in_a_turn);
    for (std::size_t i = turn * rows_in_a_turn; i < last; ++i) answer(pinned, i);
    between_turns();
  });
}

struct Workers {
  int threads = 0;
  bool may_run_python = false;
};

Workers for_searches(int threads) { return {threads, knows_a_planner()}; }

// The same without the GIL, until Ctrl-C. The calling thread takes part, which is quickest. With a
// planner in Python it only watches, since a turn may then never end.
template <class Answer>
void for_each_row(const WorldHandle& world, std::size_t count, Workers workers,
                  const Answer& answer) {
  const int threads = workers.threads;
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds between_looks{50};
  if (threads < 0) {
    throw Error(fmt::format("the number of threads is {}", threads), "give 0 to use every core");
  }
  if (workers.may_run_python) {
    return run_interruptibly([&](const std::atomic<bool>& cancel) {
      share_rows(world.view, count, threads, answer, [&] {
        if (cancel) throw Cancelled();
      });
    });
  }
  const std::thread::id caller = std::this_thread::get_id();
  Clock::time_point next_look = Clock::now() + between_looks;
  const GilReleased released;
  share_rows(world.view, count, threads, answer, [&] {
    if (std::this_thread::get_id() != caller || Clock::now() < next_look) return;
    const py::gil_scoped_acquire acquired;
    raise_if_interrupted();
    next_look = Clock::now() + between_looks;
  });
}

// The answer for each point, or `none`.
template <class Result, class Answer>
std::vector<Result> for_points(const WorldHandle& world, const Given<double>& rows, Workers workers,
                               const Result& none, const Answer& answer) {
  const std::vector<Vec3> points = world.reader.points(rows);
  std::vector<Result> results(points.size(), none);
  for_each_row(world, points.size(), workers, [&](const WorldView& view, std::size_t i) {
    if (!is_nowhere(points[i])) answer(view, points[i], i, results[i]);
  });
  return results;
}

template <class Result, class Answer>
std::vector<Result> for_pairs(const WorldHandle& world, const Given<double>& starts,
                              const Given<double>& goals, Workers workers, const Result& none,
                              const Answer& answer) {
  require_shape(goals, {starts.shape(0), -1}, "the goals");
  const std::vector<Vec3> ends = world.reader.points(goals);
  return for_points(world, starts, workers, none,
                    [&](const WorldView& view, Vec3 start, std::size_t i, Result& result) {
                      if (!is_nowhere(ends.at(i))) answer(view, start, ends[i], result);
                    });
}

py::array distances(const WorldHandle& world, const Given<double>& starts,
                    const Given<double>& goals, int threads, const py::dict& given) {
  const PathOptions options = path_options(given);
  const auto measure = [&](const WorldView& view, Vec3 start, Vec3 goal, double& length) {
    const Path path = view.find_path(start, goal, options);
    if (path.status == PathStatus::ok) length = path.length;
  };
  return column_of<double>(
      for_pairs(world, starts, goals, for_searches(threads), infinity, measure), std::identity());
}

std::vector<Path> find_paths(const WorldHandle& world, const Given<double>& starts,
                             const Given<double>& goals, int threads, const py::dict& given) {
  const PathOptions options = path_options(given);
  return for_pairs(world, starts, goals, for_searches(threads), Path(),
                   [&](const WorldView& view, Vec3 start, Vec3 goal, Path& path) {
                     view.find_path(start, goal, options, path);
                   });
}

py::array steps(const WorldHandle& world, const Given<double>& starts, const Given<double>& targets,
                bool slides, int threads, const py::dict& given) {
  const QueryOptions options = query_options(given);
  const auto walk = [&](const WorldView& view, Vec3 start, Vec3 target, Vec3& end) {
    const std::optional<Stride> stride =
        slides ? view.move(start, target, options) : view.raycast(start, target, options);
    if (stride) end = stride->end.position;
  };
  return array_of(for_pairs(world, starts, targets, {threads}, nowhere, walk));
}

// The snapped points, and their islands.
py::tuple locate(const WorldHandle& world, const Given<double>& points, int threads,
                 const py::dict& given) {
  using Found = std::pair<Vec3, std::int32_t>;
  const NearestOptions options = nearest_options(given);
  const std::vector<Found> found =
      for_points(world, points, {threads}, Found{nowhere, -1},
                 [&](const WorldView& view, Vec3 point, std::size_t, Found& result) {
                   const auto nearest = view.nearest(point, options);
                   if (nearest) result = {nearest->position, number_of(nearest->island)};
                 });
  return py::make_tuple(rows_of(found, [](const Found& each) { return row_of(each.first); }),
                        column_of<std::int32_t>(found, &Found::second));
}

py::array heights(const WorldHandle& world, const Given<double>& points, int threads,
                  const py::dict& given) {
  const QueryOptions options = query_options(given);
  const auto measure = [&](const WorldView& view, Vec3 point, std::size_t, double& height) {
    height = view.height(point, options).value_or(not_a_number);
  };
  return column_of<double>(for_points(world, points, {threads}, not_a_number, measure),
                           std::identity());
}

py::array wall_distances(const WorldHandle& world, const Given<double>& points, double radius,
                         int threads, const py::dict& given) {
  const QueryOptions options = query_options(given);
  const NearestOptions snapping{.snap = options.snap,
                                .costs = options.costs,
                                .avoid = options.avoid,
                                .require = options.require};
  const auto measure = [&](const WorldView& view, Vec3 point, std::size_t, double& distance) {
    if (const auto wall = view.nearest_wall(point, radius, options)) {
      distance = wall->distance;
    } else if (view.nearest(point, snapping)) {
      distance = radius;
    }
  };
  return column_of<double>(for_points(world, points, {threads}, not_a_number, measure),
                           std::identity());
}

// Each block has a seed of its own, so that the points do not depend on the threads.
py::array random_points(const WorldHandle& world, std::size_t count, const py::object& centre,
                        int threads, const py::dict& given) {
  constexpr std::size_t block = 1 << 14;
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  RandomOptions options;
  Keywords(given)
      .take_snap_and_bans(options)
      .take("seed", options.seed)
      .take("radius", options.radius)
      .take("reachable", options.reachable)
      .finish();
  if (!centre.is_none()) options.centre = world.reader.place(centre).position;
  std::vector<Vec3> points(count, nowhere);
  const auto draw = [&](const WorldView& view, std::size_t i) {
    RandomOptions own = options;
    own.seed ^= i * golden_ratio;
    std::size_t next = i * block;
    for (const SurfacePoint& point : view.random_points(std::min(block, count - next), own)) {
      points[next++] = point.position;
    }
  };
  for_each_row(world, (count + block - 1) / block, {threads}, draw);
  std::erase_if(points, is_nowhere);
  return array_of(points);
}

}  // namespace

void bind_batches(py::module_& module) {
  module.def("distances", &distances);
  module.def("find_paths", &find_paths);
  module.def("steps", &steps);
  module.def("locate", &locate);
  module.def("heights", &heights);
  module.def("wall_distances", &wall_distances);
  module.def("random_points", &random_points);
}

}  // namespace navkiln::python
