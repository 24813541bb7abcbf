#include "search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <navkiln/navkiln.hpp>

#include "meters.hpp"
#include "peers/detour.hpp"
#include "report.hpp"
#include "settings.hpp"

namespace navkiln::bench {
namespace {

// Detour, or one of our planners, ready for one mesh.
struct Entrant {
  std::string name;
  std::function<bool(const PathQuery&)> find;
  std::function<double()> ground_length;  // of the last path found
  double prepare_seconds = 0;
  double megabytes = 0;
  double query_seconds = infinity;  // the mean of the fastest pass
};

Entrant detour_on(const MeshSet& meshes, const Config& config) {
  const auto detour =
      std::make_shared<peers::Detour>(*meshes.mesh(), Settings(meshes, config).snap);
  return {"Detour", [=](const PathQuery& query) { return detour->find_path(query.from, query.to); },
          [=] { return detour->ground_length(); }};
}

Entrant planner_on(const MeshSet& meshes, Config config, const std::string& planner) {
  if (planner != "default") config.set("planner.use=" + planner);
  const auto world = std::make_shared<World>(meshes, config);
  const auto path = std::make_shared<Path>();
  const auto find = [=](const PathQuery& query) {
    world->find_path(query.from, query.to, {}, *path);
    return static_cast<bool>(*path);
  };
  return {planner, find, [=] { return path->ground_length; }};
}

// The first query counts as preparation, since it sets up the thread's working memory.
Entrant prepared(const std::function<Entrant()>& make, const PathQuery& first) {
  const double start = processor_seconds();
  const double heap = heap_megabytes();
  Entrant entrant = make();
  entrant.find(first);
  entrant.prepare_seconds = processor_seconds() - start;
  entrant.megabytes = heap_megabytes() - heap;
  return entrant;
}

void time_a_pass(Entrant& entrant, const std::vector<PathQuery>& queries) {
  const double start = processor_seconds();
  for (const PathQuery& query : queries) entrant.find(query);
  entrant.query_seconds =
      std::min(entrant.query_seconds, (processor_seconds() - start) / queries.size());
}

// Infinity where it finds no path.
std::vector<double> lengths_by(const Entrant& entrant, const std::vector<PathQuery>& queries) {
  std::vector<double> lengths;
  lengths.reserve(queries.size());
  for (const PathQuery& query : queries) {
    lengths.push_back(entrant.find(query) ? entrant.ground_length() : infinity);
  }
  return lengths;
}

// By how much paths are longer than the shortest, as shares of it.
struct Excess {
  double mean = 0;
  double worst = 0;
  int missed = 0;

  Excess(const std::vector<double>& lengths, const std::vector<double>& shortest) {
    int compared = 0;
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      if (shortest[i] == 0 || shortest[i] == infinity) continue;
      if (lengths[i] == infinity) {
        ++missed;
        continue;
      }
      const double excess = std::abs(lengths[i] / shortest[i] - 1);
      mean += (excess - mean) / ++compared;
      worst = std::max(worst, excess);
    }
  }
};

std::string race(const MeshSet& meshes, const Config& config, const std::vector<PathQuery>& queries,
                 const SearchOptions& options) {
  const std::vector<double> shortest = lengths_by(planner_on(meshes, {}, "polyanya"), queries);
  std::vector<Entrant> entrants{prepared([&] { return detour_on(meshes, config); }, queries[0])};
  for (const std::string& planner : options.planners) {
    entrants.push_back(prepared([&] { return planner_on(meshes, config, planner); }, queries[0]));
  }
  for (int pass = 0; pass < options.repeats; ++pass) {
    for (Entrant& entrant : entrants) time_a_pass(entrant, queries);
  }

  std::vector<std::vector<std::string>> rows{{"Planner", "Query us", "Speed-up", "Mean excess",
                                              "Worst excess", "Missed", "Prepare s", "Memory MB"}};
  for (const Entrant& entrant : entrants) {
    const Excess excess(lengths_by(entrant, queries), shortest);
    rows.push_back({entrant.name, fmt::format("{:.2f}", 1e6 * entrant.query_seconds),
                    fmt::format("{:.2f}", entrants[0].query_seconds / entrant.query_seconds),
                    fmt::format("{:.3f}%", 100 * excess.mean),
                    fmt::format("{:.3f}%", 100 * excess.worst), std::to_string(excess.missed),
                    fmt::format("{:.3f}", entrant.prepare_seconds),
                    fmt::format("{:.1f}", entrant.megabytes)});
  }
  return markdown_table(rows);
}

}  // namespace

std::string report_search(const SearchOptions& options) {
  std::string text = fmt::format(
      "# Searches beside Detour\n\n- {}.\n"
      "- Processor time on one thread, from snapping to the finished path: the best of {} passes, "
      "taken in turns.\n"
      "- Detour searches the same polygons, cut to six corners, with nodes for all of them.\n"
      "- Excess is over the shortest path seen from above, which `polyanya` gives.\n"
      "- Preparation and memory include the index for snapping, and one thread's searcher.\n",
      describe_machine(), options.repeats);
  return text + report_each_level(options, [&](const SearchLevel& level) {
           return race(level.meshes, level.config, level.queries, options);
         });
}

}  // namespace navkiln::bench
