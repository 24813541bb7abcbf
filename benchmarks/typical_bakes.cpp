#include "typical_bakes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bakes.hpp"
#include "door_cell.hpp"
#include "first_bake.hpp"
#include "speed_up_table.hpp"
#include "workloads.hpp"

namespace navkiln::bench {
namespace {

using Regions = peers::RecastSettings::Regions;

// The least of each side's times.
struct Race {
  double ours_first = infinity;
  double recast_first = infinity;
  BakeComparison warm;

  Race(const Scene& scene, BakeJob job, int repeats)
      : warm(compare_bakes(scene, job.config(), job.recast_regions, repeats)) {
    for (int run = 0; run < 2 * repeats; ++run) {
      job.by_recast = run % 2 == 0;
      double& best = job.by_recast ? recast_first : ours_first;
      best = std::min(best, first_bake_ms(job));
    }
  }

  void add_to(SpeedUpTable& table, const std::string& level) const {
    table.row(level).figure(ours_first).figure(recast_first);
    table.figure(warm.ours.bake_ms).figure(warm.recast.bake_ms);
    table.speed_up(recast_first / ours_first).speed_up(warm.recast.bake_ms / warm.ours.bake_ms);
    table.speed_up(warm.ours.bake_ms / warm.all_cores_ms);
  }
};

}  // namespace

std::string report_typical_bakes(const std::filesystem::path& data_dir,
                                 const std::vector<std::string>& settings, int repeats) {
  std::vector<Workload> levels = typical_levels(data_dir);
  std::erase_if(levels, [](const Workload& level) { return !std::filesystem::exists(level.file); });
  if (levels.empty()) return "## Bake speed\n\nNo game level was found under `--data`.\n";

  const std::vector<std::string> headings{"Level",         "First ms",         "Recast's",
                                          "Warm ms",       "Recast's",         "First speed-up",
                                          "Warm speed-up", "Gain on all cores"};
  SpeedUpTable defaults(headings);
  SpeedUpTable fast(headings);
  SpeedUpTable doors({"Level", "navkiln ms", "Recast ms", "Speed-up"});
  const peers::RecastSettings fine = with_cell_for_doors(same_for_recast(
      BakeJob{.preset = "default", .settings = settings}.config(), Regions::watershed));
  for (const Workload& level : levels) {
    fmt::print(stderr, "Baking {} with the default agent and cells\n", level.name);
    const Scene scene = level.load();
    const auto race = [&](const std::string& preset, Regions regions) {
      return Race(scene, {data_dir.string(), level.name, preset, settings, regions}, repeats);
    };
    const Race exact = race("default", Regions::watershed);
    exact.add_to(defaults, level.name);
    race("fast", Regions::monotone).add_to(fast, level.name);
    const double fine_ms = peers::bake_with_recast(scene, fine).bake_ms;
    doors.row(level.name).figure(exact.ours_first).figure(fine_ms);
    doors.speed_up(fine_ms / exact.ours_first);
  }
  return fmt::format(
      "## Bake speed\n\nOn one thread, from the loaded scene to the finished mesh. A first bake "
      "has a new process on each side.\n"
      "The defaults, beside Recast with the same agent and cells.\n\n{}"
      "\n`fast`, beside Recast's monotone regions.\n\n{}"
      "\nThe defaults' first bake, beside one run of Recast at cell {:.3f}, the widest at which it "
      "opens the same doors.\n\n{}",
      defaults.markdown(), fast.markdown(), fine.cell, doors.markdown());
}

}  // namespace navkiln::bench
