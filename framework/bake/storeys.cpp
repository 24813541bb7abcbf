#include "storeys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "config_data.hpp"
#include "mesh_builder.hpp"
#include "point_text.hpp"
#include "validation.hpp"

namespace navkiln {

std::string storey_room_advice(const Config& config, const Settings& settings,
                               const Pipeline& pipeline, const Agent& agent) {
  constexpr int fewest_steps = 8;
  const ConfigData& data = ConfigData::of(config);
  const auto keeps_headroom = [](const auto& filter) {
    return filter.info.has(Capability::keeps_headroom);
  };
  if (std::ranges::none_of(pipeline.filters, keeps_headroom)) {
    return fmt::format("add \"{}\" to filters.use",
                       data.catalog.name_with(Filter::stage, Capability::keeps_headroom));
  }
  if (agent.climb > agent.height / 3) return "lower the agent's climb to a third of its height";
  if (agent.height < fewest_steps * settings.grid.cell_height) return "lower grid.cell_height";
  if (data.root.find(Detail::stage) == nullptr) return {};
  const Settings defaults(ConfigData{.catalog = data.catalog}.to_config());
  const bool is_default = settings.to_toml(Detail::stage) == defaults.to_toml(Detail::stage);
  return is_default ? "" : "use the default detail plugin and its default parameters";
}

std::vector<Vec3> part_storeys(NavMesh& mesh, Frame frame, const std::string& advice,
                               Context& context) {
  double area = 0;
  std::vector<Vec3> places;
  // A new wall may lie back to back with another.
  for (auto clashes = clashing_polygons(mesh); !clashes.empty();
       clashes = clashing_polygons(mesh)) {
    std::ranges::sort(clashes);  // so that nothing far away decides which goes
    Table<PolygonId, std::uint8_t> dropped(mesh.polygons.size(), 0);
    for (const auto& [one, other] : clashes) {
      if (dropped[one] != 0 || dropped[other] != 0) continue;
      const PolygonId smaller = mesh.ground_area(one) <= mesh.ground_area(other) ? one : other;
      dropped[smaller] = 1;
      area += mesh.ground_area(smaller);
      places.push_back(mesh.centre(smaller));
    }
    mesh = without_polygons(dropped, mesh);
  }
  if (places.empty()) return places;
  context.warn(fmt::format(
      "the agent \"{}\" loses an area of {:.3g}, such as at {}, where the heights of two storeys "
      "touch\nto keep storeys apart, {}",
      mesh.agent.name, area, point_text(places.back(), frame), advice));
  return places;
}

}  // namespace navkiln
