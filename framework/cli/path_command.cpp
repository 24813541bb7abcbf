#include <fmt/core.h>

#include <navkiln/world.hpp>

#include <navkiln/export_mesh.hpp>
#include <navkiln/query_file.hpp>
#include "commands.hpp"
#include "inputs.hpp"
#include "json_output.hpp"
#include "stopwatch.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

// The height of a mesh that is too low to have storeys.
std::optional<double> height_if_flat(const NavMesh& mesh) {
  Bounds bounds;
  for (const Vec3 vertex : mesh.vertices) bounds.add(vertex);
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
    const Vec3 shift = GroundPlane{world.frame()}.point(0.5, 0.5) * world.mesh().grid.cell;
    for (PathQuery& query : queries) query = {query.from + shift, query.to + shift};
  }
  return queries;
}

PathOptions options_of(const Arguments& arguments) {
  PathOptions options{.partial = arguments.partial,
                      .follow_ground = arguments.follow_ground,
                      .polygons = arguments.polygons,
                      .trace = arguments.trace};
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

QueryResults run_queries(const World& world, const std::vector<PathQuery>& queries,
                         const PathOptions& options, int repeat) {
  QueryResults results{.paths = std::vector<Path>(queries.size())};
  double best_ms = infinity;
  for (int pass = 0; pass < repeat; ++pass) {
    const Stopwatch stopwatch;
    for (std::size_t i = 0; i < queries.size(); ++i) {
      world.find_path(queries[i].from, queries[i].to, options, results.paths[i]);
    }
    best_ms = std::min(best_ms, stopwatch.milliseconds());
  }
  if (!queries.empty()) results.mean_us = 1000 * best_ms / queries.size();
  return results;
}

std::string sizes_of(const Path& path) {
  return fmt::format("length {}, cost {}, {}", short_number(path.length), short_number(path.cost),
                     counted(path.points.size(), "point"));
}

// As `export` numbers them, with the same edits.
void renumber_polygons(const EditedMesh& edited, std::vector<Path>& paths) {
  for (Path& path : paths) {
    for (PolygonId& polygon : path.polygons) polygon = edited.numbers[polygon];
  }
}

void print_points(const Path& path) {
  auto link = path.links.begin();
  for (std::size_t i = 0; i < path.points.size(); ++i) {
    fmt::print("  {}\n", point_text(path.points[i]));
    if (link != path.links.end() && link->point == i) fmt::print("  link {}\n", link++->name);
  }
}

void print_polygons(const Path& path) {
  if (path.polygons.empty()) return;
  fmt::print("  polygons:");
  for (const PolygonId polygon : path.polygons) fmt::print(" {}", polygon.value);
  fmt::print("\n");
}

Exit report_one(const Arguments& arguments, const World& world, const PathQuery& query,
                const PathOptions& options, const Path& path) {
  const std::string reason = path ? "" : explain_failure(world, query, options, path);
  if (arguments.json) {
    print_path_json(path, options, reason, world.warnings());
  } else if (path) {
    fmt::print("{}: {}\n", to_string(path.status), sizes_of(path));
    print_points(path);
    print_polygons(path);
  } else {
    fmt::print("{}", labelled(to_string(path.status), reason));
  }
  return path ? Exit::done : Exit::answer_is_no;
}

Exit report_many(const Arguments& arguments, const World& world, const PathOptions& options,
                 const QueryResults& results) {
  const std::vector<Path>& paths = results.paths;
  const std::size_t found = std::count_if(
      paths.begin(), paths.end(), [](const Path& path) { return path.status == PathStatus::ok; });
  if (arguments.json) {
    print_queries_json(results, options, world.warnings());
  } else {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      fmt::print("query {}: {}{}\n", i + 1, to_string(paths[i].status),
                 paths[i] ? ", " + sizes_of(paths[i]) : "");
      print_polygons(paths[i]);
    }
    fmt::print("{} of {} found, in {:.1f} us a query\n", found, counted(paths.size(), "path"),
               results.mean_us);
  }
  return arguments.require_all && found < paths.size() ? Exit::answer_is_no : Exit::done;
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
  const WorldOptions start{edits_of(arguments), arguments.prepared.value_or("")};

  const Stopwatch stopwatch;
  const World world(meshes, config, arguments.agent, start);
  const double prepare_ms = stopwatch.milliseconds();
  print_warnings(world.warnings());

  const std::vector<PathQuery> queries = queries_of(arguments, world);
  QueryResults results = run_queries(world, queries, options, arguments.repeat);
  results.prepare_ms = prepare_ms;

  if (arguments.polygons) renumber_polygons(world.edited_mesh(), results.paths);
  if (arguments.output) {
    print_warnings(export_mesh(*world.edited_mesh().mesh, world.frame(), *arguments.output, config,
                               results.paths));
  }
  const Exit exit = arguments.queries
                        ? report_many(arguments, world, options, results)
                        : report_one(arguments, world, queries[0], options, results.paths[0]);
  if (arguments.output && !arguments.json) fmt::print("wrote {}\n", *arguments.output);
  return exit;
}

}  // namespace navkiln::cli
