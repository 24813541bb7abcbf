#include <fmt/core.h>

#include <algorithm>
#include <navkiln/export_mesh.hpp>
#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/map_turn.hpp>
#include <navkiln/query_file.hpp>
#include <navkiln/world.hpp>

#include "commands.hpp"
#include "failures.hpp"
#include "inputs.hpp"
#include "json_output.hpp"
#include "out_of_memory.hpp"
#include "path_text.hpp"
#include "stopwatch.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

// The height of a mesh that is too low to have storeys.
std::optional<double> height_if_flat(const NavMesh& mesh) {
  const Bounds bounds = kit::bounds_of(mesh.vertices);
  if (bounds.empty()) return 0;
  if (bounds.size().y > mesh.agent.height / 2) return std::nullopt;
  return (bounds.low.y + bounds.high.y) / 2;
}

Vec3 parse_point(std::string_view option, const std::string& text, const World& world) {
  const std::vector<double> numbers = parse_numbers(text).value_or(std::vector<double>{});
  if (numbers.size() == 3) return {numbers[0], numbers[1], numbers[2]};
  if (numbers.size() != 2) {
    throw Error(fmt::format("{} {}: this is not a point", option, text),
                fmt::format("write three finite numbers, like {} -3,0,2.5", option));
  }
  const bool y_is_up = world.frame().up == Frame::Up::y;
  const auto height = height_if_flat(world.mesh());
  if (!height) {
    throw Error(
        fmt::format("{} {}: this mesh is not flat, so a point needs a height", option, text),
        fmt::format("write X,Y,Z, where {} is up", y_is_up ? "Y" : "Z"));
  }
  return GroundPlane{world.frame(), *height}.point(numbers[0], numbers[1]);
}

std::vector<PathQuery> queries_of(const Arguments& arguments, const World& world) {
  const GroundPlane ground{world.frame(), height_if_flat(world.mesh()).value_or(0)};
  std::vector<PathQuery> queries =
      arguments.queries ? read_queries(*arguments.queries, ground)
                        : std::vector{PathQuery{parse_point("--from", *arguments.from, world),
                                                parse_point("--to", *arguments.to, world)}};
  if (arguments.cell_centres) {
    const Frame frame = world.frame();
    const Vec3 half = GroundPlane{frame}.point(0.5, 0.5) * world.mesh().grid.cell;
    const Vec3 shift = frame.to_level(MapTurn({}, world.mesh().grid_yaw)(frame.from_level(half)));
    for (PathQuery& query : queries) {
      query.from = query.from + shift;
      query.to = query.to + shift;
    }
  }
  return queries;
}

Tags parse_tags(std::string_view option, const std::vector<std::string>& lists) {
  Tags tags;
  for (const std::string& list : lists) {
    for (const std::string_view tag : split_at_commas(list)) {
      if (tag.empty()) {
        throw Error(
            fmt::format("{} \"{}\": a tag is empty", option, list),
            fmt::format("write names with commas between them, like {} locked,fire", option));
      }
      tags.emplace(tag);
    }
  }
  return tags;
}

PathOptions options_of(const Arguments& arguments) {
  PathOptions options{.partial = arguments.partial,
                      .follow_ground = arguments.follow_ground,
                      .polygons = arguments.polygons,
                      .trace = arguments.trace,
                      .avoid = parse_tags("--avoid", arguments.avoid),
                      .require = parse_tags("--require", arguments.require)};
  if (arguments.budget >= 0) options.budget = arguments.budget;
  if (!arguments.snap) return options;
  const auto reach = parse_numbers(*arguments.snap);
  if (!reach || reach->size() != 2 || reach->front() < 0 || reach->back() < 0) {
    throw Error(fmt::format("--snap {}: this is not two distances", *arguments.snap),
                "write how far an end may be from the mesh, across and in height, like --snap 2,4");
  }
  options.snap = Snap{reach->front(), reach->back()};
  return options;
}

// Gives the best time of a query, in microseconds.
double find_paths(const World& world, const std::vector<PathQuery>& queries,
                  const PathOptions& options, int repeat, std::vector<Path>& paths) {
  paths.resize(queries.size());
  double best_ms = infinity;
  for (int pass = 0; pass < repeat; ++pass) {
    const Stopwatch stopwatch;
    for (std::size_t i = 0; i < queries.size(); ++i) {
      world.find_path(queries[i].from, queries[i].to, options, paths[i]);
    }
    best_ms = std::min(best_ms, stopwatch.milliseconds());
  }
  return queries.empty() ? 0 : 1000 * best_ms / queries.size();
}

// As `export` numbers them, with the same edits.
void renumber_polygons(const EditedMesh& edited, std::vector<Path>& paths) {
  for (Path& path : paths) {
    for (PolygonId& polygon : path.polygons) polygon = edited.numbers[polygon];
  }
}

// The world's mesh with its edits, and with the set's config and sources.
MeshSet edited_set(const World& world, MeshSet meshes) {
  meshes.meshes = {world.edited_mesh().mesh};
  return meshes;
}

std::vector<Answer> explained(const World& world, const MeshSet& meshes, const Config& config,
                              const PathOptions& options, std::vector<PathQuery> queries,
                              std::vector<Path> paths) {
  const auto failed = [](const Path& path) { return path.status != PathStatus::ok; };
  std::vector<std::optional<Gap>> gaps(paths.size());
  if (std::ranges::any_of(paths, failed)) {
    gaps = narrowest_gaps(edited_set(world, meshes), config,
                          {world.mesh().agent.name, paths, options});
  }
  const FailureExplainer explainer(world, options);
  std::vector<Answer> answers;
  answers.reserve(paths.size());
  for (std::size_t i = 0; i < paths.size(); ++i) {
    std::string reason = failed(paths[i]) ? explainer.explain(queries[i], paths[i], gaps[i]) : "";
    answers.push_back({std::move(queries[i]), std::move(paths[i]), std::move(reason), gaps[i]});
  }
  return answers;
}

void add_warnings(const std::vector<Path>& paths, std::vector<std::string>& warnings) {
  for (const Path& path : paths) {
    for (const std::string& warning : path.warnings) {
      if (std::ranges::find(warnings, warning) != warnings.end()) continue;
      warnings.push_back(warning);
      print_message("warning", warning);
    }
  }
}

Exit report(const Arguments& arguments, const World& world, const PathOptions& options,
            const QueryResults& results) {
  if (arguments.json && arguments.queries) {
    print_queries_json(results, options);
  } else if (arguments.json) {
    print_path_json(results, options);
  } else if (arguments.queries) {
    print_queries(world, results);
  } else {
    print_path(world, results.answers[0]);
  }
  if (arguments.output && !arguments.json) fmt::print("wrote {}\n", *arguments.output);
  if (!arguments.queries) return results.answers[0].path ? Exit::done : Exit::answer_is_no;
  if (!arguments.require_all || results.failures() == 0) return Exit::done;
  print_unmet(results);
  return Exit::answer_is_no;
}

}  // namespace

Exit run_path(const Arguments& arguments) {
  if (arguments.queries && (arguments.from || arguments.to)) {
    throw Error("navkiln path: --queries does not go with --from or --to",
                "leave out one or the other");
  }
  if (!arguments.queries && !(arguments.from && arguments.to)) {
    throw Error(fmt::format("navkiln path: {} is missing", arguments.from ? "--to" : "--from"),
                "give --from X,Y,Z and --to X,Y,Z, or else --queries FILE");
  }
  const PathOptions options = options_of(arguments);
  const Config config = config_of(arguments);
  check_output(arguments);
  const MeshSet meshes = load_mesh(arguments);
  const std::vector<WorldEdit> edits = edits_of(arguments);

  const Stopwatch stopwatch;
  const World world = open_world(arguments, meshes, config, edits);
  QueryResults results{.warnings = world.warnings(), .prepare_ms = stopwatch.milliseconds()};
  print_warnings(results.warnings);

  std::vector<PathQuery> queries = queries_of(arguments, world);
  std::vector<Path> paths;
  results.mean_us = naming_memory_use(
      fmt::format("finding {}", counted(queries.size(), "path")),
      "every answer is kept until the last: split the queries, or leave out --trace and --polygons",
      [&] { return find_paths(world, queries, options, arguments.repeat, paths); });
  add_warnings(paths, results.warnings);

  if (arguments.polygons) renumber_polygons(world.edited_mesh(), paths);
  if (arguments.output) {
    print_warnings(export_mesh(edited_set(world, meshes), *arguments.output, config,
                               {arguments.agent, paths, options}));
  }
  results.answers = explained(world, meshes, config, options, std::move(queries), std::move(paths));
  return report(arguments, world, options, results);
}

}  // namespace navkiln::cli
