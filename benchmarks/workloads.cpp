#include "workloads.hpp"

#include <navkiln/bake.hpp>
#include <utility>

#include "levels.hpp"

namespace navkiln::bench {

std::vector<Workload> all_workloads(const std::filesystem::path& data_dir) {
  const auto from_file = [&](const std::string& name, std::vector<double> cells, double scale = 1) {
    const std::filesystem::path file = data_dir / "levels" / (name + ".obj");
    const auto load = [file, scale] {
      Scene scene = read_scene({file});
      for (Vec3& vertex : scene.vertices) vertex = vertex * scale;
      return scene;
    };
    return Workload{name, std::move(cells), load, file};
  };
  return {
      {"sample", {0.3, 0.1}, [] { return levels::sample().scene; }},
      {"hills", {0.3}, [] { return levels::hills(200, 1); }},
      {"pillars", {0.3}, [] { return levels::pillar_field(150, 400, 1).scene; }},
      {"town", {0.3}, [] { return levels::town(300, 1).scene; }},
      from_file("dungeon", {0.3, 0.1}),
      from_file("nav_test", {0.3, 0.1}),
      from_file("undulating", {0.3, 0.1}),
      from_file("cube2_pandora", {0.3}, 0.05),
  };
}

}  // namespace navkiln::bench
