#pragma once

#include <cstdint>
#include <filesystem>
#include <navkiln/config.hpp>
#include <navkiln/geometry.hpp>
#include <navkiln/world.hpp>
#include <optional>
#include <string>
#include <vector>

#include "transforms.hpp"

namespace navkiln::test {

// A small level of tests/cases, with the answers that any correct pipeline gives.
struct Case {
  struct Route {
    PathQuery ends;
    double shortest = 0;
    double longest = 0;
  };

  std::string name;
  std::filesystem::path level;
  std::vector<std::string> settings;  // as for --set
  std::vector<Vec3> walkable;
  std::vector<Vec3> blocked;
  std::vector<Route> routes;
  std::vector<PathQuery> no_routes;
  bool needs_exact_walls = false;  // those of true-space/, whose goals may be on no floor
};

std::vector<Case> read_cases();

// A change to a level that must not change its answers.
struct Variation {
  levels::Placement placement;
  std::optional<std::uint64_t> shuffle_seed;
};

// Whether the surface lies within 0.35 above or below the point.
bool is_walkable(const World& world, Vec3 point);

// Bakes the case with every stage's output checked, and says what is wrong. Empty if all holds.
std::vector<std::string> check_case(const Case& level_case, Config config = {},
                                    const Variation& variation = {});

}  // namespace navkiln::test
