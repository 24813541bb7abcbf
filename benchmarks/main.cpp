#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <navkiln/error.hpp>

#include "bake_speed.hpp"
#include "crowd_scenes.hpp"
#include "crowds.hpp"
#include "edits.hpp"
#include "first_bake.hpp"
#include "frames.hpp"
#include "python_overhead.hpp"
#include "rebakes.hpp"
#include "report.hpp"
#include "scaling.hpp"
#include "search.hpp"
#include "serving.hpp"
#include "streaming.hpp"
#include "terrain.hpp"
#include "wall_quality.hpp"
#include "workloads.hpp"

namespace navkiln::bench {
namespace {

struct Options {
  std::vector<std::string> levels;
  std::vector<double> cells;
  std::vector<std::string> settings;
  std::string recast_regions = "watershed";
  std::string data_dir =
      (std::filesystem::path(NAVKILN_SOURCE_DIR).parent_path() / "shared" / "data").string();
  int repeats = 5;
  int pairs = 1000;
  bool only_scaling = false;
  bool only_bakes = false;
  bool only_walls = false;
  bool only_edits = false;
  bool only_rebakes = false;
  bool only_search = false;
  bool only_terrain = false;
  bool only_python = false;
  bool only_frames = false;
  bool only_server = false;
  bool only_crowds = false;
  CrowdOptions crowds;
  int streamed_kilometres = 0;
  bool is_first_bake = false;
  bool is_streaming_step = false;
  std::vector<std::string> planners{"default", "polyanya", "hub-labels"};
};

void declare_crowd_options(CLI::App& app, Options& options) {
  CLI::Option* crowds =
      app.add_flag("--crowds", options.only_crowds, "Measure only crowds, beside DetourCrowd");
  app.add_option("--scene", options.crowds.scenes, "Judge only these scenes, and time nothing")
      ->delimiter(',')
      ->check(CLI::IsMember(levels::crowd_scene_names()))
      ->needs(crowds);
  app.add_option("--seeds", options.crowds.seeds, "Runs of each scene, and of each timing")
      ->check(CLI::Range(1, 1000))
      ->needs(crowds)
      ->capture_default_str();
  app.add_option("--agents", options.crowds.agents, "Among pillars; then ten times as many")
      ->check(CLI::Range(10, 1600))
      ->needs(crowds)
      ->capture_default_str();
  app.add_option("--range", options.crowds.ranges,
                 "DetourCrowd's collision query ranges, in radii; long runs take the first")
      ->delimiter(',')
      ->check(CLI::PositiveNumber)
      ->needs(crowds)
      ->capture_default_str();
}

void declare_options(CLI::App& app, Options& options) {
  std::vector<std::string> names;
  for (const Workload& workload : all_workloads({})) names.push_back(workload.name);
  for (const std::string& name : search_level_names()) {
    if (std::count(names.begin(), names.end(), name) == 0) names.push_back(name);
  }
  const CLI::Range count(1, 1'000'000);
  app.add_option("-l,--level", options.levels, "Measure only these levels")
      ->delimiter(',')
      ->check(CLI::IsMember(names));
  app.add_option("--cell", options.cells, "Cell sizes, instead of each level's own")
      ->delimiter(',')
      ->check(CLI::PositiveNumber);
  app.add_option("--repeat", options.repeats, "Keep the best of this many runs")
      ->check(count)
      ->capture_default_str();
  app.add_option("--pairs", options.pairs, "Path queries on each mesh")
      ->check(count)
      ->capture_default_str();
  app.add_option("--set", options.settings, "KEY=VALUE; Recast follows the agent and the cells");
  app.add_option("--recast-regions", options.recast_regions, "How Recast builds its regions")
      ->check(CLI::IsMember({"watershed", "monotone"}))
      ->capture_default_str();
  app.add_flag("--scaling", options.only_scaling,
               "Measure only how the time of ratio-split grows with an outline");
  CLI::Option* search = app.add_flag(
      "--search", options.only_search,
      "Measure only planners: on yard, pillars, town, scene_mp_2p_01 and aurora-merged");
  app.add_option("--planner", options.planners, "The planners to measure; default is the config's")
      ->delimiter(',')
      ->needs(search)
      ->capture_default_str();
  app.add_flag("--terrain", options.only_terrain,
               "Measure only searches with links and area costs, on the levels of --search");
  app.add_flag("--python", options.only_python,
               "Measure only what Python adds to queries, on the levels of --search");
  app.add_flag("--frames", options.only_frames,
               "Measure only how bans and slices fare on a world of 4 km");
  app.add_flag("--bakes", options.only_bakes,
               "Measure only the headline figures of baking: speed-ups, threads and a 1 km town");
  app.add_flag("--walls", options.only_walls, "Measure only how true the walls are on game levels");
  app.add_flag("--edits", options.only_edits, "Measure only obstacles, beside DetourTileCache");
  app.add_flag("--rebakes", options.only_rebakes,
               "Measure only a new crate: by --reuse, and at run time beside Recast");
  app.add_flag("--server", options.only_server,
               "Measure only `navkiln serve`, with wrk; a run takes --repeat seconds");
  app.add_option("--streaming", options.streamed_kilometres,
                 "Measure only a world of so many km square: in shards, streamed and whole")
      ->check(CLI::Range(1, 30));
  declare_crowd_options(app, options);
  app.add_flag(streaming_step_flag, options.is_streaming_step)->group("");
  app.add_flag(first_bake_flag, options.is_first_bake)->group("");
  app.add_option("--data", options.data_dir, "The folder that holds levels/dungeon.obj and others")
      ->capture_default_str();
}

void measure(const Workload& workload, const Options& options, std::vector<Measurement>& results) {
  using Regions = peers::RecastSettings::Regions;
  const Regions regions =
      options.recast_regions == "monotone" ? Regions::monotone : Regions::watershed;
  const Scene scene = workload.load();
  for (const double cell : options.cells.empty() ? workload.cells : options.cells) {
    fmt::print(stderr, "Measuring {} at cell {}\n", workload.name, cell);
    const Config config = recast_like_config(cell, options.settings);
    BakeComparison bakes = compare_bakes(scene, config, regions, options.repeats);
    const QueryComparison queries =
        compare_queries(bakes.ours.meshes, config, options.pairs, options.repeats);
    results.push_back({workload.name, cell, scene.triangles.size(), std::move(bakes), queries});
  }
}

void print_conditions(const Options& options) {
  fmt::print("# navkiln beside Recast and Detour\n\n- {}.\n", describe_machine());
  fmt::print("- The best of {} runs, taken in turns.", options.repeats);
  if (!options.only_bakes) fmt::print(" {} queries on each mesh.", options.pairs);
  fmt::print(
      "\n- navkiln, where no other config is named: the `recast-demo` preset, keeping islands of 8 "
      "by 8 cells");
  for (const std::string& setting : options.settings) fmt::print(", `{}`", setting);
  fmt::print(".\n- Recast: the installed library, with RecastDemo's settings and {} regions.\n",
             options.only_bakes ? "the tables'" : options.recast_regions);
}

Config config_at_first_cell(const Options& options) {
  return recast_like_config(options.cells.empty() ? 0.3 : options.cells.front(), options.settings);
}

void run(const Options& options) {
  if (options.is_first_bake) return bake_for_parent();
  if (options.is_streaming_step) return run_streaming_step();
  const auto print = [](const std::string& report) {
    fmt::print("{}\n{}.\n", report, describe_machine());
  };
  if (options.streamed_kilometres > 0) return print(report_streaming(options.streamed_kilometres));
  if (options.only_crowds) return print(report_crowds(options.crowds, options.settings));
  if (options.only_walls) {
    fmt::print("{}", report_wall_quality(options.data_dir, options.settings));
    return;
  }
  if (options.only_edits)
    return print(report_edits(config_at_first_cell(options), options.repeats));
  const SearchOptions search{options.data_dir, options.levels,  options.planners,
                             options.settings, options.repeats, options.pairs};
  if (options.only_search) return fmt::print("{}", report_search(search));
  if (options.only_terrain) return fmt::print("{}", report_terrain(search));
  if (options.only_python) return fmt::print("{}", report_python_overhead(search));
  if (options.only_rebakes) return print(report_rebakes(options.settings, options.repeats));
  if (options.only_frames) return print(report_frames(options.repeats));
  if (options.only_server)
    return print(report_serving(options.data_dir, config_at_first_cell(options), options.repeats));
  const auto bake_speed = [&] {
    return report_bake_speed(options.data_dir, options.settings, options.repeats);
  };
  if (options.only_bakes) {
    const std::string tables = bake_speed();
    print_conditions(options);
    fmt::print("\n{}", tables);
    return;
  }
  if (options.only_scaling) return print(report_scaling(options.repeats));
  std::vector<Measurement> results;
  std::string missing;
  for (const Workload& workload : all_workloads(options.data_dir)) {
    const bool named = std::count(options.levels.begin(), options.levels.end(), workload.name) > 0;
    if (!named && !options.levels.empty()) continue;
    if (workload.file.empty() || std::filesystem::exists(workload.file)) {
      measure(workload, options, results);
    } else if (named) {
      throw Error(workload.file.string() + " is missing", "name its data folder with --data");
    } else {
      missing += " " + workload.file.filename().string();
    }
  }
  if (results.empty()) throw Error("those levels are only for searches", "add --search");
  print_conditions(options);
  if (!missing.empty()) fmt::print("- Not found under `--data`, and left out:{}.\n", missing);
  fmt::print("\n{}", report(results));
  if (options.levels.empty()) fmt::print("\n{}\n{}", bake_speed(), report_scaling(options.repeats));
}

}  // namespace
}  // namespace navkiln::bench

int main(int argc, char** argv) try {
  navkiln::bench::Options options;
  CLI::App app("Measures navkiln beside Recast and Detour, and prints Markdown.", "navkiln_bench");
  navkiln::bench::declare_options(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  navkiln::bench::run(options);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
