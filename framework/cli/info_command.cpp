#include <fmt/core.h>

#include "commands.hpp"
#include "inputs.hpp"
#include "json_output.hpp"
#include "stopwatch.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

constexpr std::size_t most_islands_listed = 8;

std::string islands_text(const std::vector<double>& areas) {
  if (areas.size() < 2) return std::to_string(areas.size());
  std::vector<std::string> listed;
  for (std::size_t i = 0; i < std::min(areas.size(), most_islands_listed); ++i) {
    listed.push_back(fmt::format("{:.1f}", areas[i]));
  }
  if (areas.size() > listed.size()) listed.emplace_back("...");
  return fmt::format("{}, of area {}", areas.size(), comma_separated(listed));
}

void print_agent(const AgentSummary& summary, Frame frame) {
  const auto& [agent, mesh] = summary;
  fmt::print("agent {}: radius {}, height {}, climb {}, slope {}\n", agent.name, agent.radius,
             agent.height, agent.climb, agent.slope);
  fmt::print("  polygons  {}, with {} vertices and {}\n", mesh.polygons, mesh.vertices,
             counted(mesh.detail_triangles, "detail triangle"));
  fmt::print("  area      {:.1f}\n", mesh.area);
  fmt::print("  islands   {}\n", islands_text(mesh.island_areas));
  if (mesh.links > 0) fmt::print("  links     {}\n", mesh.links);
  if (!mesh.bounds.empty()) {
    fmt::print("  bounds    {} to {}, with {} up\n", point_text(mesh.bounds.low),
               point_text(mesh.bounds.high), frame.up == Frame::Up::y ? "Y" : "Z");
  }
  fmt::print("  hash      {}\n", mesh.hash);
}

}  // namespace

Exit run_info(const Arguments& arguments) {
  config_of(arguments).check();
  const Stopwatch stopwatch;
  const auto [meshes, warnings] = load_edited_mesh(arguments);
  const double read_ms = stopwatch.milliseconds();
  const MeshOverview overview = overview_of(meshes, arguments.agent);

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
