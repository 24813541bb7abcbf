#pragma once

#include <navkiln/mesh_queries.hpp>
#include <navkiln/queries.hpp>
#include <span>
#include <string>
#include <vector>

namespace navkiln {

// What one query lays over the world's costs.
struct QueryFilter {
  const Costs& costs;
  const Tags& avoid;
  const Tags& require;

  [[nodiscard]] bool empty() const { return costs.empty() && avoid.empty() && require.empty(); }
};

// The area types that polygons have.
std::vector<Area> areas_in_use(const NavMesh& mesh);

// The costs of area types on one version of a mesh. A type that is not in use counts neither for
// `cheapest` nor against `uniform`.
class CostTable {
 public:
  // `in_use` are those of the uncarved polygons. Types that `by_name` lacks cost 1. The mesh must
  // outlive it.
  CostTable(const MeshQueries& mesh, std::vector<Area> in_use, const Costs& by_name);

  [[nodiscard]] const AreaCosts& usual() const { return costs_; }

  // Its own costs, or else `room`, filled with them and what the filter changes.
  [[nodiscard]] const AreaCosts& with(const QueryFilter& filter, AreaCosts& room) const;

  // Sets `warnings` to a line for each name in the filter that bans nothing, since nothing has it.
  void list_unknown_names(const QueryFilter& filter, std::vector<std::string>& warnings) const;

  [[nodiscard]] bool bans_polygons(const AreaCosts& costs) const;

  // Whether a planner that knows nothing of costs would give wrong answers.
  [[nodiscard]] bool matter(const AreaCosts& costs) const {
    return !costs.uniform || bans_polygons(costs);
  }

 private:
  friend AreaCosts costs_on(const NavMesh& mesh, const Costs& by_name);

  CostTable(std::span<const std::string> area_names, std::span<const Tags> area_tags,
            std::vector<Area> in_use, const Costs& by_name);

  void change(AreaCosts& costs, const QueryFilter& filter) const;

  std::span<const std::string> area_names_;
  std::span<const Tags> area_tags_;
  std::vector<Area> in_use_;
  AreaCosts costs_;
};

// Those of an unedited mesh.
AreaCosts costs_on(const NavMesh& mesh, const Costs& by_name);

}  // namespace navkiln
