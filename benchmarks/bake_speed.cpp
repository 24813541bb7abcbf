#include "bake_speed.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <fstream>

#include "levels.hpp"
#include "report.hpp"
#include "speed_up_table.hpp"
#include "typical_bakes.hpp"
#include "workloads.hpp"

namespace navkiln::bench {
namespace {

using Row = std::vector<std::string>;
using Regions = peers::RecastSettings::Regions;

constexpr double town_cell = 0.3;

std::string speed_up_table(const std::filesystem::path& data_dir,
                           const std::vector<std::string>& settings, int repeats) {
  const std::map<std::string, double> cells{{"dungeon", 0.1},
                                            {"nav_test", 0.1},
                                            {"undulating", 0.1},
                                            {"cube2_pandora", 0.3},
                                            {"town", town_cell}};
  SpeedUpTable table({"Level", "Cell", "`recast-demo` ms", "Watershed ms", "Speed-up", "`fast` ms",
                      "Monotone ms", "Speed-up"});
  std::string missing;
  for (const Workload& workload : all_workloads(data_dir)) {
    if (!cells.contains(workload.name)) continue;
    if (!workload.file.empty() && !std::filesystem::exists(workload.file)) {
      missing += " " + workload.file.filename().string();
      continue;
    }
    const double cell = cells.at(workload.name);
    fmt::print(stderr, "Baking {} at cell {}\n", workload.name, cell);
    const Scene scene = workload.load();
    const Config config = recast_like_config(cell, settings);
    const std::array races{
        compare_bakes(scene, config, Regions::watershed, repeats),
        compare_bakes(scene, Config(config).load("fast"), Regions::monotone, repeats)};
    table.row(workload.name).figure(cell);
    for (const BakeComparison& race : races) {
      const double ours = race.ours.bake_ms;
      const double recast = race.recast.bake_ms;
      table.figure(ours).figure(recast).speed_up(recast / ours);
    }
  }
  return table.markdown() +
         (missing.empty() ? "" : "\nNot found under `--data`, and left out:" + missing + ".\n");
}

// Where Linux refuses, the earlier peak stays, and the figure is too high.
void forget_peak_memory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

std::string peak_megabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    double kibibytes = 0;
    if (word == "VmHWM:" && status >> kibibytes)
      return fmt::format("{:.0f}", kibibytes * 1024 / 1e6);
  }
  return "unknown";
}

struct TownBakes {
  double side = 0;
  std::array<double, 2> ms{infinity, infinity};  // on one thread, and on two
  std::int64_t spans = 0;
  std::string megabytes;

  void run(const Config& config) {
    forget_peak_memory();
    const Scene scene = levels::town(side, 1).scene;
    for (const int threads : {1, 2}) {
      const BakeResult result = bake_scene(scene, config, {.threads = threads});
      ms[threads - 1] = std::min(ms[threads - 1], result.bake_ms);
      spans = result.counters.at("voxelizer.spans");
    }
    megabytes = peak_megabytes();
  }
};

std::string town_table(const Config& config, int repeats) {
  std::array towns{TownBakes{300}, TownBakes{1000 / std::sqrt(10.0)}, TownBakes{1000}};
  for (int run = 0; run < repeats; ++run) {
    fmt::print(stderr, "Baking towns, run {}\n", run + 1);
    for (TownBakes& town : towns) town.run(config);
  }
  std::vector<Row> rows{
      {"Town", "Million spans", "One thread ms", "Two threads ms", "Speed-up", "Peak MB"}};
  for (const TownBakes& town : towns) {
    rows.push_back({fmt::format("{:.0f} m", town.side),
                    one_decimal(static_cast<double>(town.spans) / 1e6), one_decimal(town.ms[0]),
                    one_decimal(town.ms[1]), times(town.ms[0] / town.ms[1]), town.megabytes});
  }
  return markdown_table(rows) + fmt::format(
                                    "\nThe last has ten times the area of the one before, and "
                                    "takes {:.1f} times as long on one thread.\n",
                                    towns[2].ms[0] / towns[1].ms[0]);
}

}  // namespace

std::string report_bake_speed(const std::filesystem::path& data_dir,
                              const std::vector<std::string>& settings, int repeats) {
  const std::string towns = town_table(recast_like_config(town_cell, settings), repeats);
  return report_typical_bakes(data_dir, settings, repeats) +
         "\n## Other cells\n"
         "\nWith walls on the cells: `recast-demo` beside Recast's watershed, and `fast` beside "
         "its monotone regions.\nRecast is allowed the same height error each time.\n\n" +
         speed_up_table(data_dir, settings, repeats) +
         "\n## Threads and size\n\nGenerated towns at cell 0.3. Spans include those of the tiles' "
         "halos. Peak memory is the whole process's, scene included.\n\n" +
         towns;
}

}  // namespace navkiln::bench
