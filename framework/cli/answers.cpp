#include "answers.hpp"

#include <fmt/core.h>

#include "text.hpp"

namespace navkiln::cli {
namespace {

// Enough for `nearest` to see the whole mesh from a point inside or near it.
constexpr double reach_in_mesh_sizes = 3;

double rounded_up(double distance) { return std::ceil(distance * 10 + 0.5) / 10; }

// Costs that lift every ban.
Costs nothing_banned(const World& world) {
  Costs costs;
  for (const std::string& area : world.mesh().area_names) costs[area] = 1;
  for (const WorldEdit& edit : world.edits()) costs[edit.area] = 1;
  return costs;
}

// The area type underfoot, if the costs forbid it.
std::optional<std::string> forbidden_area_at(const World& world, Vec3 point) {
  const Snap underfoot{.across = 0, .height = world.mesh().agent.height / 2};
  if (world.nearest(point, {.snap = underfoot})) return std::nullopt;
  const auto nearest = world.nearest(point, NearestOptions{underfoot, nothing_banned(world)});
  return nearest ? std::optional(nearest->area) : std::nullopt;
}

std::string explain_off_mesh(const World& world, std::string_view end, Vec3 point) {
  if (const auto area = forbidden_area_at(world, point)) {
    return fmt::format(
        "the {} {} is in the area \"{}\", which is forbidden\n"
        "choose another point, or give the area a finite cost in [costs]",
        end, point_text(point), *area);
  }
  const Frame frame = world.frame();
  Bounds bounds;
  for (const Vec3 vertex : world.mesh().vertices) bounds.add(frame.to_level(vertex));
  const std::string problem = fmt::format("the {} {} is off the mesh", end, point_text(point));
  if (bounds.empty()) return problem + "\nthis agent's mesh is empty";

  const double reach = reach_in_mesh_sizes * length(bounds.size());
  const auto nearest = world.nearest(point, {.snap = Snap{reach, reach}});
  if (!nearest) {
    return fmt::format(
        "{}\nthe mesh lies between {} and {}, with {} up: check the point's axes and units, and "
        "that [costs] leaves some area allowed",
        problem, point_text(bounds.low), point_text(bounds.high),
        frame.up == Frame::Up::y ? "Y" : "Z");
  }
  const Vec3 offset = frame.from_level(nearest->position - point);
  const double across = ground_distance({}, offset);
  const double height = std::abs(offset.y);
  return fmt::format(
      "{}\nthe nearest walkable point is {}, which is {} across and {} in height from it\n"
      "use that point, or reach further with --snap {},{}",
      problem, point_text(nearest->position), short_number(across), short_number(height),
      short_number(rounded_up(across)), short_number(rounded_up(height)));
}

}  // namespace

MeshOverview overview_of(const MeshSet& meshes, const std::string& agent) {
  const auto& chosen = meshes.mesh(agent);
  MeshOverview overview;
  for (const auto& mesh : meshes.meshes) {
    overview.agents.push_back({mesh->agent, summarize(*mesh, meshes.frame)});
    if (mesh == chosen) overview.chosen = overview.agents.back();
  }
  return overview;
}

std::string explain_failure(const World& world, const PathQuery& query, const PathOptions& options,
                            const Path& path) {
  if (path.status == PathStatus::over_budget) {
    return fmt::format("the search needs more than {}\nraise --budget, or leave it out",
                       counted(options.budget, "node"));
  }
  const auto start = world.nearest(query.from, NearestOptions{options.snap});
  const auto goal = world.nearest(query.to, NearestOptions{options.snap});
  if (!start && !goal) {
    return explain_off_mesh(world, "start", query.from) + "\n" +
           explain_off_mesh(world, "goal", query.to);
  }
  if (!start) return explain_off_mesh(world, "start", query.from);
  if (!goal) return explain_off_mesh(world, "goal", query.to);

  if (world.reachable(start->position, goal->position, {.costs = nothing_banned(world)})) {
    return "every way to the goal crosses a forbidden area\n"
           "give that area a finite cost, with --set costs.AREA=NUMBER";
  }
  if (world.reachable(goal->position, start->position)) {
    return "only links that lead the other way join the start and the goal\n"
           "make them both_ways, or add a link back";
  }
  if (!world.edits().empty()) {
    return "with these edits, the start and the goal are on different islands\n"
           "add -o route.png to see the gap, or --partial to get as close as possible";
  }
  return fmt::format(
      "the start, at {}, and the goal, at {}, are on different islands\n"
      "`navkiln export MESH -o mesh.png` shows the gap, and `navkiln bake --dump DIR` the step "
      "that made it; a finer grid.cell, a smaller agent, or more climb or slope may close it",
      point_text(start->position), point_text(goal->position));
}

}  // namespace navkiln::cli
