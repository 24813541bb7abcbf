#include "workloads.hpp"

#include <navkiln/bake.hpp>
#include <utility>

#include "levels.hpp"

namespace navkiln::bench {
namespace {

constexpr double cube2_scale = 0.05;

Workload from_file(const std::filesystem::path& data_dir, const std::string& file_name,
                   std::vector<double> cells, double scale = 1) {
  const std::filesystem::path file = data_dir / "levels" / file_name;
  const auto load = [file, scale] {
    Scene scene = read_scene({file});
    for (Vec3& vertex : scene.vertices) vertex = vertex * scale;
    return scene;
  };
  return Workload{file.stem().string(), std::move(cells), load, file};
}

}  // namespace

std::vector<Workload> game_levels(const std::filesystem::path& data_dir) {
  std::vector<Workload> levels;
  for (const std::string name : {"auster", "cyanide", "institute", "pandora", "steelribs"}) {
    levels.push_back(from_file(data_dir, "cube2_" + name + ".obj", {}, cube2_scale));
  }
  return levels;
}

std::vector<Workload> typical_levels(const std::filesystem::path& data_dir) {
  std::vector<Workload> levels = game_levels(data_dir);
  for (const std::string file : {"zdm2.glb", "dungeon.obj", "nav_test.obj"}) {
    levels.push_back(from_file(data_dir, file, {}));
  }
  return levels;
}

std::vector<Workload> all_workloads(const std::filesystem::path& data_dir) {
  return {
      {"sample", {0.3, 0.1}, [] { return levels::sample().scene; }},
      {"hills", {0.3}, [] { return levels::hills(200, 1); }},
      {"pillars", {0.3}, [] { return levels::pillar_field(150, 400, 1).scene; }},
      {"town", {0.3}, [] { return levels::town(300, 1).scene; }},
      from_file(data_dir, "dungeon.obj", {0.3, 0.1}),
      from_file(data_dir, "nav_test.obj", {0.3, 0.1}),
      from_file(data_dir, "undulating.obj", {0.3, 0.1}),
      from_file(data_dir, "cube2_pandora.obj", {0.3}, cube2_scale),
  };
}

}  // namespace navkiln::bench
