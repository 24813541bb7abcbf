#include "area_costs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/error.hpp>
#include <navkiln/reserved_tags.hpp>
#include <set>

#include "names.hpp"

namespace navkiln {
namespace {

std::vector<Area> with_areas_of_pieces(const MeshQueries& mesh, std::vector<Area> in_use) {
  for (const PolygonId original : mesh.replaced()) {
    for (const PolygonId piece : mesh.pieces(original)) {
      const Area area = mesh.mesh().polygons[piece].area;
      if (std::find(in_use.begin(), in_use.end(), area) == in_use.end()) in_use.push_back(area);
    }
  }
  return in_use;
}

bool passes(const Tags& tags, const QueryFilter& filter) {
  const auto has = [&](const std::string& tag) { return tags.contains(tag); };
  return std::none_of(filter.avoid.begin(), filter.avoid.end(), has) &&
         std::all_of(filter.require.begin(), filter.require.end(), has);
}

}  // namespace

std::vector<Area> areas_in_use(const NavMesh& mesh) {
  std::set<Area> areas;
  for (const Polygon& polygon : mesh.polygons) areas.insert(polygon.area);
  return {areas.begin(), areas.end()};
}

CostTable::CostTable(const MeshQueries& mesh, std::vector<Area> in_use, const Costs& by_name)
    : CostTable(mesh.mesh().area_names, mesh.mesh().area_tags,
                with_areas_of_pieces(mesh, std::move(in_use)), by_name) {}

CostTable::CostTable(std::span<const std::string> area_names, std::span<const Tags> area_tags,
                     std::vector<Area> in_use, const Costs& by_name)
    : area_names_(area_names),
      area_tags_(area_tags),
      in_use_(std::move(in_use)),
      costs_{.of_area = std::vector<double>(area_names.size(), 1)} {
  change(costs_, {by_name, {}, {}});
}

const AreaCosts& CostTable::with(const QueryFilter& filter, AreaCosts& room) const {
  if (filter.empty()) return costs_;
  room = costs_;
  change(room, filter);
  return room;
}

void CostTable::list_unknown_names(const QueryFilter& filter, Names& warnings) const {
  warnings.clear();
  const auto warn = [&](const char* use, const std::string& name, const Names& known) {
    Names others;
    add_new(others, known);
    warnings.push_back(
        fmt::format("the query {} \"{}\", which this world does not have\n{}it has {}", use, name,
                    did_you_mean(name, others), others.empty() ? "none" : join(others)));
  };
  for (const auto& [name, cost] : filter.costs) {
    if (cost < infinity || find_area(area_names_, name) != Area::blocked) continue;
    warn("bans the area type", name, {area_names_.begin(), area_names_.end()});
  }
  const auto check = [&](const char* use, const std::string& tag) {
    if (std::ranges::any_of(area_tags_, [&](const Tags& tags) { return tags.contains(tag); }))
      return;
    Names known;
    for (const Tags& tags : area_tags_) known.insert(known.end(), tags.begin(), tags.end());
    warn(use, tag, known);
  };
  for (const std::string& tag : filter.avoid) check("avoids the tag", tag);
  for (const std::string& tag : filter.require) check("requires the tag", tag);
}

bool CostTable::bans_polygons(const AreaCosts& costs) const {
  return !std::all_of(in_use_.begin(), in_use_.end(),
                      [&](Area area) { return costs.allows(area); });
}

// An unknown name is no error: one set of costs serves many levels, and marks come and go.
void CostTable::change(AreaCosts& costs, const QueryFilter& filter) const {
  for (const auto& [name, cost] : filter.costs) {
    if (!(cost > 0)) {
      throw Error(fmt::format("the cost of the area type \"{}\" is {}", name, cost),
                  "give a number above 0, or infinity to ban it");
    }
    for (std::size_t i = 0; i < area_names_.size(); ++i) {
      if (area_names_[i] != name) continue;
      const bool is_fixed = tags_of(area_tags_, static_cast<Area>(i)).contains(fixed_cost_tag);
      costs.of_area[i] = is_fixed && cost < infinity ? 1 : cost;
    }
  }
  for (std::size_t i = 0; i < area_names_.size(); ++i) {
    if (!passes(tags_of(area_tags_, static_cast<Area>(i)), filter)) costs.of_area[i] = infinity;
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
  return CostTable(mesh.area_names, mesh.area_tags, areas_in_use(mesh), by_name).costs_;
}

}  // namespace navkiln
