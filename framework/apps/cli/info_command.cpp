#include <fmt/core.h>

#include "commands.hpp"
#include "inputs.hpp"
#include "json_output.hpp"
#include "stopwatch.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

void print_islands(const AgentSummary& summary) {
  const std::vector<double>& areas = summary.mesh.island_areas;
  fmt::print("  islands   {}\n", areas.size());
  for (std::size_t i = 0; i < areas.size(); ++i) {
    // In full, since a point that is rounded again may leave a thin island.
    const auto [x, y, z] = summary.island_points[i];
    fmt::print("    area {:.1f} at {},{},{}\n", areas[i], x, y, z);
  }
}

void print_agent(const AgentSummary& summary, Frame frame) {
  const Agent& agent = summary.agent;
  const MeshSummary& mesh = summary.mesh;
  fmt::print("agent {}: radius {}, height {}, climb {}, slope {}\n", agent.name, agent.radius,
             agent.height, agent.climb, agent.slope);
  fmt::print("  polygons  {}, with {} vertices and {}\n", mesh.polygons, mesh.vertices,
             counted(mesh.detail_triangles, "detail triangle"));
  fmt::print("  area      {:.1f}\n", mesh.area);
  print_islands(summary);
  if (mesh.links > 0) fmt::print("  links     {}\n", mesh.links);
  if (!summary.tags.empty()) {
    fmt::print("  tags      {}\n",
               one_line(comma_separated({summary.tags.begin(), summary.tags.end()})));
  }
  if (!mesh.bounds.empty()) {
    fmt::print("  bounds    {} to {}, with {} up\n", point_text(mesh.bounds.low),
               point_text(mesh.bounds.high), frame.up == Frame::Up::y ? "Y" : "Z");
  }
  fmt::print("  hash      {}\n", mesh.hash);
}

Exit describe_level(const Arguments& arguments, const Config& config) {
  if (!arguments.edits.empty()) {
    throw Error(
        fmt::format("{}: --edits apply to a mesh, and this is no mesh file", arguments.mesh),
        "bake it first, or leave out --edits");
  }
  const LevelOverview level = overview_of_level(arguments.mesh, config);
  if (arguments.json) {
    print_level_json(level);
  } else {
    print_level(level);
  }
  return Exit::done;
}

}  // namespace

Exit run_info(const Arguments& arguments) {
  const Config config = config_of(arguments);
  config.check();
  if (may_be_level(arguments.mesh)) return describe_level(arguments, config);
  const Stopwatch stopwatch;
  const auto [meshes, warnings] = with_edits(load_mesh(arguments), arguments);
  const double read_ms = stopwatch.milliseconds();
  MeshOverview overview = overview_of(meshes, arguments.agent);
  for (AgentSummary& each : overview.agents) {
    each.island_points = island_points(meshes, config, each.agent.name);
    if (each.agent.name == arguments.agent) overview.chosen = each;
  }

  if (arguments.json) {
    print_info_json(overview, meshes, read_ms, warnings);
    return Exit::done;
  }
  print_agent(overview.chosen, meshes.frame);
  for (const AgentSummary& other : overview.agents) {
    if (other.agent.name != arguments.agent) print_agent(other, meshes.frame);
  }
  if (!meshes.config.empty()) fmt::print("\n# The config that made it\n{}", meshes.config);
  return Exit::done;
}

}  // namespace navkiln::cli
