// Running a level's queries: to check the paths, to find the shortest, and to time them.
#include <malloc.h>

#include <navkiln/world.hpp>

#include "area_costs.hpp"
#include "files.hpp"
#include "layers.hpp"
#include "path_judge.hpp"
#include "settings.hpp"
#include "statistics.hpp"
#include "tasks.hpp"
#include "timing.hpp"
#include "toml_text.hpp"

namespace navkiln::study {
namespace {

// A mesh and its queries. Variants share bakes, so the planner stored with the mesh is dropped.
struct Course {
  MeshSet meshes;
  std::vector<Query> queries;
  Config config;

  explicit Course(const Job& job)
      : meshes(MeshSet::load(job.mesh)),
        queries(decode_outcome(read_file(job.queries, "queries")).queries),
        config(config_of(without(job.config, {"input"}), job.plugin_dirs)) {
    meshes.config =
        dotted_lines(without(parse_toml(meshes.config, job.mesh), {"planner", "smoother"}));
  }

  void ask(const World& world, const Query& query, Path& path) const {
    world.find_path(meshes.frame.to_level(query.from), meshes.frame.to_level(query.to), {}, path);
  }
};

double heap_megabytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

Outcome answer_all(const Course& course) {
  const Settings settings(course.meshes, course.config);
  const NavMesh& mesh = *course.meshes.mesh();
  const AreaCosts costs = costs_on(mesh, settings.costs);
  PathJudge judge(mesh, costs, settings.snap);

  // A planner may put off its work until a searcher is made, so the first query counts too.
  const double heap_before = heap_megabytes();
  const World world(course.meshes, course.config);
  Path path;
  course.ask(world, course.queries.front(), path);
  const double held = std::max(heap_megabytes() - heap_before, 0.0);

  Outcome outcome{.warnings = world.warnings(), .figures = {{"prepare_mb", held}}};
  if (!costs.uniform || std::count(costs.of_area.begin(), costs.of_area.end(), infinity) > 0) {
    outcome.facts["costs"] = "uneven";
  }
  for (const Query& query : course.queries) {
    course.ask(world, query, path);
    for (Vec3& point : path.points) point = course.meshes.frame.from_level(point);
    outcome.answers.push_back(path ? judge.judge(query, path.points)
                                   : Answer{.status = std::string(to_string(path.status))});
    outcome.answers.back().expanded = static_cast<double>(path.expanded);
  }
  return outcome;
}

}  // namespace

Outcome check_paths(const Job& job) { return answer_all(Course(job)); }

// On foot, and whatever the ground costs.
Outcome find_shortest(const Job& job) {
  Course course(job);
  NavMesh mesh = *course.meshes.mesh();
  mesh.links.clear();
  course.meshes.meshes = {std::make_shared<const NavMesh>(std::move(mesh))};
  course.meshes.config.clear();
  return answer_all(course);
}

Outcome time_queries(const Job& job) {
  const Course course(job);
  course.config.check();  // which loads the plugins
  std::optional<World> world;
  std::vector<double> prepare_ms;
  repeat_briefly([&] {
    world.reset();
    prepare_ms.push_back(milliseconds_of([&] { world.emplace(course.meshes, course.config); }));
  });

  Path path;
  for (const Query& query : course.queries) course.ask(*world, query, path);
  std::vector<std::vector<double>> passes(course.queries.size());
  repeat_briefly([&] {
    for (std::size_t i = 0; i < passes.size(); ++i) {
      passes[i].push_back(milliseconds_of([&] { course.ask(*world, course.queries[i], path); }));
    }
  });

  Outcome outcome{.figures = {{"prepare_ms", quantile_of(prepare_ms, 0.5)}}};
  for (const auto& times : passes) outcome.query_us.push_back(1000 * quantile_of(times, 0.5));
  return outcome;
}

}  // namespace navkiln::study
