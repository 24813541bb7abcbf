#include "python_overhead.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "child.hpp"
#include "report.hpp"
#include "stopwatch.hpp"

namespace navkiln::bench {
namespace {

constexpr std::size_t batch_size = 10'000;

// python_overhead.py takes the same times.
struct Times {
  double batch_ms = infinity;
  double path_us = infinity;
  double empty_path_us = infinity;  // from a point to itself, so that little hides the overhead
  double total_length = 0;

  void keep_best(const Times& other) {
    *this = {std::min(batch_ms, other.batch_ms), std::min(path_us, other.path_us),
             std::min(empty_path_us, other.empty_path_us), other.total_length};
  }
};

Times from_cpp(const World& world, const std::vector<PathQuery>& queries) {
  Times times;
  Stopwatch watch;
  for (const Path& path : world.find_paths(queries)) times.total_length += path.length;
  times.batch_ms = watch.lap_ms();
  for (const PathQuery& query : queries) std::ignore = world.find_path(query.from, query.to);
  times.path_us = 1000 * watch.lap_ms() / queries.size();
  for (const PathQuery& query : queries) std::ignore = world.find_path(query.from, query.from);
  times.empty_path_us = 1000 * watch.lap_ms() / queries.size();
  return times;
}

Times from_python(const MeshSet& meshes, const std::vector<PathQuery>& queries) {
  std::vector<std::array<double, 6>> ends;
  ends.reserve(queries.size());
  for (const PathQuery& query : queries) {
    ends.push_back({query.from.x, query.from.y, query.from.z, query.to.x, query.to.y, query.to.z});
  }
  const Mailbox mailbox;
  mailbox.put(nlohmann::json(ends).dump() + "\n" + meshes.to_bytes());
  const auto [batch_ms, path_us, empty_path_us, total_length] =
      nlohmann::json::parse(
          run_child({"/usr/bin/env", "PYTHONPATH=" NAVKILN_BUILD_DIR "/python",
                     NAVKILN_PYTHON_PROGRAM, NAVKILN_SOURCE_DIR "/benchmarks/python_overhead.py"},
                    mailbox, "Python"))
          .get<std::array<double, 4>>();
  return {batch_ms, path_us, empty_path_us, total_length};
}

std::string compare(const SearchLevel& level, int repeats) {
  std::vector<PathQuery> queries(batch_size);
  for (std::size_t i = 0; i < batch_size; ++i) queries[i] = level.queries[i % level.queries.size()];
  const World world(level.meshes);
  Times cpp;
  Times python;
  for (int pass = 0; pass < repeats; ++pass) {
    from_cpp(world, queries);
    cpp.keep_best(from_cpp(world, queries));
    python.keep_best(from_python(level.meshes, queries));
  }
  if (std::abs(python.total_length / cpp.total_length - 1) > 1e-9) {
    throw Error("Python's distances differ from those of C++");
  }
  const auto row = [&](const char* name, double Times::* time) {
    return std::vector<std::string>{name, fmt::format("{:.2f}", cpp.*time),
                                    fmt::format("{:.2f}", python.*time),
                                    fmt::format("{:.2f}", python.*time / cpp.*time),
                                    fmt::format("{:.2f}", python.*time - cpp.*time)};
  };
  return markdown_table({{"", "C++", "Python", "Ratio", "Added"},
                         row("10,000 distances, ms", &Times::batch_ms),
                         row("A path, us", &Times::path_us),
                         row("A path of no length, us", &Times::empty_path_us)});
}

}  // namespace

std::string report_python_overhead(const SearchOptions& options) {
  if (std::string_view(NAVKILN_PYTHON_PROGRAM).empty()) {
    throw Error("this build has no Python package", "run ./dev build");
  }
  if (!options.settings.empty()) throw Error("--python measures the defaults", "leave out --set");
  return fmt::format(
             "# Python beside C++\n\n- {}.\n"
             "- Wall time: the best of {} passes, taken in turns, each after one to warm up.\n"
             "- The batch runs on every core, and repeats a level's queries up to its size.\n",
             describe_machine(), options.repeats) +
         report_each_level(
             options, [&](const SearchLevel& level) { return compare(level, options.repeats); });
}

}  // namespace navkiln::bench
