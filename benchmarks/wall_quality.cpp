#include "wall_quality.hpp"

#include <fmt/core.h>

#include <navkiln/bake.hpp>
#include <navkiln/error.hpp>

#include "audit.hpp"
#include "report.hpp"
#include "workloads.hpp"

namespace navkiln::bench {
namespace {

std::string percent(const judge::Findings& findings) {
  return fmt::format("{:.2f}%", 100 * findings.share());
}

}  // namespace

std::string report_wall_quality(const std::filesystem::path& data_dir,
                                const std::vector<std::string>& settings) {
  std::vector<std::vector<std::string>> rows{{"Level", "Walls", "Polygons", "Free places missed",
                                              "Walls too near at the waist", "By any rule"}};
  for (const Workload& workload : game_levels(data_dir)) {
    if (!std::filesystem::exists(workload.file)) {
      throw Error(workload.file.string() + " is missing", "name its data folder with --data");
    }
    fmt::print(stderr, "Judging {}\n", workload.name);
    const Scene scene = workload.load();
    for (const std::string walls : {"exact", "cells"}) {
      Config config;
      config.set("walls.use=" + walls).set("islands.min_area=0");
      for (const std::string& setting : settings) config.set(setting);
      const BakeResult baked = bake_scene(scene, config);
      const NavMesh& mesh = *baked.meshes.meshes.front();
      const judge::Audit audit = judge::audit(scene, mesh, {.spacing = 2});
      rows.push_back({walls == "exact" ? workload.name : "", "`" + walls + "`",
                      std::to_string(mesh.polygons.size()), percent(audit.missing),
                      percent(judge::walls_near_faces(scene, mesh)), percent(audit.walls)});
    }
  }
  return markdown_table(rows);
}

}  // namespace navkiln::bench
