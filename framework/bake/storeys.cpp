#include "storeys.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "config_data.hpp"
#include "mesh_builder.hpp"
#include "point_text.hpp"

namespace navkiln {

std::optional<StoreyRisk> storey_risk(const Config& config, const Settings& settings,
                                      const Pipeline& pipeline, const Agent& agent) {
  constexpr int fewest_steps = 8;
  const ConfigData& data = ConfigData::of(config);
  const auto keeps_headroom = [](const auto& filter) {
    return filter.info.has(Capability::keeps_headroom);
  };
  if (std::ranges::none_of(pipeline.filters, keeps_headroom)) {
    return StoreyRisk{
        fmt::format("add \"{}\" to filters.use",
                    data.catalog.name_with(Filter::stage, Capability::keeps_headroom))};
  }
  if (agent.height < fewest_steps * settings.grid.cell_height)
    return StoreyRisk{"lower grid.cell_height"};
  if (data.root.find(Detail::stage) != nullptr) {
    const Settings defaults(ConfigData{.catalog = data.catalog}.to_config());
    if (settings.to_toml(Detail::stage) != defaults.to_toml(Detail::stage)) {
      return StoreyRisk{"use the default detail plugin and its default parameters"};
    }
  }
  if (agent.climb <= agent.height / 3) return std::nullopt;
  // Storeys are a whole height apart and the detail follows them, so only a slope can bridge two.
  return StoreyRisk{"lower the agent's climb to a third of its height", Pairs::with_a_slope};
}

void part_storeys(NavMesh& mesh, Frame frame, const StoreyRisk& risk, Context& context) {
  double area = 0;
  Vec3 place;
  // A new wall may lie back to back with another.
  for (auto clashes = clashing_polygons(mesh, risk.pairs); !clashes.empty();
       clashes = clashing_polygons(mesh, risk.pairs)) {
    Table<PolygonId, std::uint8_t> dropped(mesh.polygons.size(), 0);
    for (const auto& [one, other] : clashes) {
      if (dropped[one] != 0 || dropped[other] != 0) continue;
      const PolygonId smaller = mesh.ground_area(one) <= mesh.ground_area(other) ? one : other;
      dropped[smaller] = 1;
      area += mesh.ground_area(smaller);
      place = mesh.centre(smaller);
    }
    mesh = without_polygons(dropped, mesh);
  }
  if (area == 0) return;
  context.warn(fmt::format(
      "the agent \"{}\" loses an area of {:.3g}, such as at {}, where the heights of two storeys "
      "touch\nto keep storeys apart, {}",
      mesh.agent.name, area, point_text(place, frame), risk.advice));
}

}  // namespace navkiln
