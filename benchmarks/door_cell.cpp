#include "door_cell.hpp"

#include <algorithm>
#include <navkiln/error.hpp>
#include <ranges>

#include "builder.hpp"

namespace navkiln::bench {
namespace {

constexpr int poses = 20;
constexpr int most_cells_in_radius = 40;

// Two rooms, and a wall with a door between them.
Scene doorway(const Agent& agent, int pose) {
  const double side = 8 * agent.radius;
  const double along = side / 2 + agent.radius * pose / poses;
  levels::Builder builder;
  builder.place({.yaw = 90.0 * pose / poses});
  builder.floor({0, -side, side, side});
  builder.wall({0, 0, 0}, {side, 0, 0}, 2 * agent.height,
               {{along, 2.2 * agent.radius, 1.5 * agent.height}});
  return builder.finish();
}

}  // namespace

// Recast rounds the radius up to whole cells, so only cells that divide it are tried.
peers::RecastSettings with_cell_for_doors(peers::RecastSettings settings) {
  for (int cells = 1; cells <= most_cells_in_radius; ++cells) {
    settings.cell = 1.0001 * settings.agent.radius / cells;
    const auto is_open = [&](int pose) {
      return peers::bake_with_recast(doorway(settings.agent, pose), settings).islands == 1;
    };
    if (std::ranges::all_of(std::views::iota(0, poses), is_open)) return settings;
  }
  throw Error("Recast opens no door of 1.1 times this agent's width", "try another agent");
}

}  // namespace navkiln::bench
