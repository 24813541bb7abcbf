// Configs, --set and study files.
#include <sstream>

#include "settings.hpp"
#include "study_file.hpp"
#include "targets.hpp"
#include "workbench.hpp"

namespace navkiln::fuzz {
namespace {

using Seeds = std::vector<std::string>;

// A mesh file stores the settings, and does not open unless they can be read back.
void check_and_store(const Config& config) {
  const MeshSet meshes{.config = Settings(config).to_toml()};
  try {
    const Settings restored(meshes, Config());
  } catch (const Error& refusal) {
    require(false, std::string("stored settings can be read: ") + refusal.what());
  }
}

void run_config(const std::string& input) {
  require_no_path(input);
  check_and_store(Config().load(write_file("config.toml", input)));
}

Seeds config_seeds() {
  return {R"(seed = 7
input = { up = "z", scale = 0.01, mirror = "x", two_sided = true, exclude = ["sky*"] }
import = { polygons = "merge", weld = 0.02, weld_height = 0.1, strict = false }
agent = { radius = 0.4, height = 1.8, climb = 0.3, slope = 50 }
agents.ogre.radius = 1.5
grid = { cell = 0.2, cell_height = 0.05, tile = 64 }
query.snap = [1, 2.5]
[islands]
min_area = 2
keep = [[1, 2, 3]]
)",
          R"(areas = { mud = ["swamp*"], "deep water" = 'sea' }
costs = { mud = 4, "deep water" = inf }
filters.use = ["steps", "headroom"]
planner = { use = "astar", astar.weight = 1.5 }
[[volumes]]
box = { centre = [4, 1, 4], size = [2, 2, 2], yaw = 30 }
[[volumes]]
name = """bog"""
area = "mud"
prism = { outline = [[0, 0], [6, 0], [3, 5]], bottom = -1, top = 1 }
[[links]]
name = "zip"
from = [1, 9, 1]
to = [80, 0, 5]
cost = 20
)"};
}

// Each line is one --set.
void run_assignments(const std::string& input) {
  require_no_path(input);
  Config config;
  std::istringstream lines(input);
  for (std::string line; std::getline(lines, line);) config.set(line);
  check_and_store(config);
}

Seeds assignment_seeds() {
  return {"agent.radius=0.4\nquery.snap=2,4\nregions.use=monotone\nfilters.use=[]\ninput.up = z",
          "areas.\"deep water\"=sea*\ncosts.\"deep water\"=inf\nislands.keep=[[1,2,3]]\nseed=0x10",
          "volumes=[{cylinder={base=[9,0,2],radius=0.5,height=1.2}}]\nagents.ogre={height=4}"};
}

void run_study_file(const std::string& input) {
  static const auto level = write_file("yard.obj", "");
  static const auto queries = write_file("yard.csv", "");
  require_no_path(input);
  (void)study::read_study(write_file("study.toml", input), {});
}

Seeds study_seeds() {
  return {R"(title = "Regions"
levels = ["yard.ob?", { generate = "town", size = 40, seed = 2, config.grid.tile = 0 }]
repeats = 3
queries = { count = 20, seed = 1 }
limits = { seconds = 5, megabytes = 100 }
baseline = "monotone+cell=0.2"
base.agent.radius = 0.6
[matrix]
"regions.use" = ["watershed", "monotone"]
grid.cell = [0.2, 0.3]
)",
          R"(levels = [{ file = "yard.obj", name = "yard", import = true, queries = "yard.csv" }]
threads = 2
rank_by = "bake_ms"
plugin_dirs = ["."]
reference.grid.cell = 0.1
record.a = "0123"
[variants.quick]
preset = "fast"
"planner.use" = "dijkstra"
)"};
}

}  // namespace

std::vector<Target> setting_targets() {
  return {{"config", run_config, config_seeds},
          {"set", run_assignments, assignment_seeds},
          {"study", run_study_file, study_seeds}};
}

}  // namespace navkiln::fuzz
