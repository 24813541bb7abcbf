#include <gtest/gtest.h>

#include <algorithm>
#include <navkiln/stages/wall_fitter.hpp>
#include <set>

#include "settings.hpp"
#include "support/baking.hpp"
#include "support/cases.hpp"
#include "support/errors.hpp"
#include "support/thorough.hpp"

namespace navkiln::test {
namespace {

// One plugin for each of the stages from regions to merge.
using Combination = std::vector<const InstalledPlugin*>;

std::vector<Combination> every_combination() {
  static const std::vector<InstalledPlugin> installed = list_plugins().plugins;
  std::vector<Combination> combinations{{}};
  for (const char* stage : {"regions", "contours", "walls", "simplifier", "partition", "merge"}) {
    std::vector<Combination> longer;
    for (const InstalledPlugin& plugin : installed) {
      if (plugin.stage != stage) continue;
      for (Combination combination : combinations) {
        combination.push_back(&plugin);
        longer.push_back(combination);
      }
    }
    combinations = longer;
  }
  return combinations;
}

bool is_allowed(const Combination& combination) {
  return !combination[0]->info.has(Capability::makes_overlap) ||
         combination[4]->info.has(Capability::takes_overlap);
}

Assignments assignments_of(const Combination& combination) {
  Assignments assignments;
  for (const InstalledPlugin* plugin : combination) {
    assignments.push_back(plugin->stage + ".use=" + plugin->info.name);
  }
  return assignments;
}

// Few combinations in which every two plugins meet, if they can. A thorough run takes all.
std::vector<Assignments> combinations_to_test() {
  std::vector<Combination> allowed = every_combination();
  std::erase_if(allowed, [](const Combination& each) { return !is_allowed(each); });
  using Pairs = std::set<std::pair<const InstalledPlugin*, const InstalledPlugin*>>;
  Pairs met;
  const auto new_pairs = [&](const Combination& combination) {
    Pairs pairs;
    for (const InstalledPlugin* a : combination) {
      for (const InstalledPlugin* b : combination) {
        if (a < b && !met.contains({a, b})) pairs.emplace(a, b);
      }
    }
    return pairs;
  };

  std::vector<Assignments> chosen;
  if (is_thorough()) {
    for (const Combination& combination : allowed) chosen.push_back(assignments_of(combination));
    return chosen;
  }
  while (true) {
    const Combination* best = nullptr;
    Pairs most;
    for (const Combination& combination : allowed) {
      if (Pairs pairs = new_pairs(combination); pairs.size() > most.size()) {
        most = std::move(pairs);
        best = &combination;
      }
    }
    if (best == nullptr) return chosen;
    met.merge(most);
    chosen.push_back(assignments_of(*best));
  }
}

void expect_all_cases_hold(const Config& config, const std::string& label) {
  const bool is_exact = Settings(config).create<WallFitter>().info.has(Capability::exact_walls);
  for (const Case& level_case : read_cases()) {
    if (level_case.needs_exact_walls && !is_exact) continue;
    for (const double yaw : {0.0, 45.0, 113.0}) {
      if (level_case.needs_exact_walls && yaw == 45 && !is_thorough()) continue;
      for (const std::string& failure : check_case(level_case, config, {{.yaw = yaw}})) {
        ADD_FAILURE() << label << ": " << level_case.name << " turned by " << yaw << ": "
                      << failure;
      }
    }
  }
}

TEST(Combinations, ThatAreAllowedHoldEveryCaseUprightAndTurned) {
  const std::vector<Assignments> combinations = combinations_to_test();
  ASSERT_GE(combinations.size(), 12);
  for (const Assignments& assignments : combinations) {
    expect_all_cases_hold(config_with(assignments), testing::PrintToString(assignments));
  }
}

TEST(Combinations, ThatCannotWorkAreRefusedBeforeTheLevelIsRead) {
  int refused = 0;
  for (const Combination& combination : every_combination()) {
    if (is_allowed(combination)) continue;
    const Config config = config_with(assignments_of(combination));
    EXPECT_SAYS(error_of([&] { bake({"no-such-level.obj"}, config); }), "ratio-split");
    ++refused;
  }
  EXPECT_GT(refused, 0);
}

TEST(Presets, FastAndSafeHoldEveryCase) {
  for (const char* preset : {"fast", "safe"}) expect_all_cases_hold(Config().load(preset), preset);
}

TEST(OtherRivals, HoldEveryCase) {
  for (const char* assignment : {"voxelizer.use=clipping", "erosion.use=chamfer",
                                 "filters.use=solids,steps,headroom", "smoother.use=funnel"}) {
    expect_all_cases_hold(config_with({assignment}), assignment);
  }
}

}  // namespace
}  // namespace navkiln::test
