#pragma once

#include <filesystem>
#include <functional>
#include <navkiln/scene.hpp>
#include <string>
#include <vector>

namespace navkiln::bench {

// A level, and the cell sizes at which it is measured.
struct Workload {
  std::string name;
  std::vector<double> cells;
  std::function<Scene()> load;  // scaled, with Y up, so that both bakers get the same triangles
  std::filesystem::path file;   // empty for a generated level
};

// The generated levels, and the public ones that `data_dir` would hold.
std::vector<Workload> all_workloads(const std::filesystem::path& data_dir);

// Five whole levels of Cube 2, for the default agent and cells.
std::vector<Workload> game_levels(const std::filesystem::path& data_dir);

// Those and three more, on which the headline figures of baking are measured.
std::vector<Workload> typical_levels(const std::filesystem::path& data_dir);

}  // namespace navkiln::bench
