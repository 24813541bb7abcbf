#include "area_costs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/error.hpp>
#include <set>

namespace navkiln {

std::vector<Area> areas_in_use(const NavMesh& mesh) {
  std::set<Area> areas;
  for (const Polygon& polygon : mesh.polygons) areas.insert(polygon.area);
  return {areas.begin(), areas.end()};
}

Tariff::Tariff(std::span<const std::string> area_names, std::vector<Area> in_use,
               const Costs& by_name)
    : area_names_(area_names),
      in_use_(std::move(in_use)),
      costs_{.of_area = std::vector<double>(area_names.size(), 1)} {
  change(costs_, by_name);
}

const AreaCosts& Tariff::with(const Costs& changes, AreaCosts& room) const {
  if (changes.empty()) return costs_;
  room = costs_;
  change(room, changes);
  return room;
}

bool Tariff::bans_polygons(const AreaCosts& costs) const {
  return !std::all_of(in_use_.begin(), in_use_.end(),
                      [&](Area area) { return costs.allows(area); });
}

// An unknown name is no error: one set of costs serves many levels, and marks come and go.
void Tariff::change(AreaCosts& costs, const Costs& changes) const {
  for (const auto& [name, cost] : changes) {
    if (!(cost > 0)) {
      throw Error(fmt::format("the cost of the area type \"{}\" is {}", name, cost),
                  "give a number above 0, or infinity to ban it");
    }
    const Area area = find_area(area_names_, name);
    if (area != Area::blocked) costs.of_area[static_cast<std::size_t>(area)] = cost;
  }
  double cheapest = infinity;
  double dearest = 0;
  for (const Area area : in_use_) {
    if (!costs.allows(area)) continue;
    cheapest = std::min(cheapest, costs[area]);
    dearest = std::max(dearest, costs[area]);
  }
  costs.cheapest = cheapest < infinity ? cheapest : 1;
  costs.uniform = dearest <= cheapest;
}

AreaCosts costs_on(const NavMesh& mesh, const Costs& by_name) {
  AreaCosts room;
  return Tariff(mesh.area_names, areas_in_use(mesh), by_name).with({}, room);
}

}  // namespace navkiln
