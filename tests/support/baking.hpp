#pragma once

#include <navkiln/navkiln.hpp>
#include <string>
#include <vector>

namespace navkiln::test {

using Assignments = std::vector<std::string>;

inline Config config_with(const Assignments& assignments) {
  Config config;
  for (const std::string& assignment : assignments) config.set(assignment);
  return config;
}

// Bakes with every stage's output checked.
inline BakeResult checked_bake(const Scene& scene, const Assignments& assignments = {}) {
  return bake_scene(scene, config_with(assignments), {.check = true});
}

inline MeshSummary summary_of(const Scene& scene, const Assignments& assignments = {}) {
  return summarize(*checked_bake(scene, assignments).meshes.mesh());
}

}  // namespace navkiln::test
