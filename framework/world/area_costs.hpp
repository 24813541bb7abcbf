#pragma once

#include <navkiln/mesh_queries.hpp>
#include <navkiln/queries.hpp>
#include <span>
#include <string>
#include <vector>

namespace navkiln {

// The area types that polygons have.
std::vector<Area> areas_in_use(const NavMesh& mesh);

// The costs of area types on one version of a mesh. A type that is not in use counts neither for
// `cheapest` nor against `uniform`.
class Tariff {
 public:
  // Types that `by_name` lacks cost 1. `area_names` must outlive it.
  Tariff(std::span<const std::string> area_names, std::vector<Area> in_use, const Costs& by_name);

  // Its own costs, or else `room`, filled with them and `changes`.
  [[nodiscard]] const AreaCosts& with(const Costs& changes, AreaCosts& room) const;

  [[nodiscard]] bool bans_polygons(const AreaCosts& costs) const;

  // Whether a planner that knows nothing of costs would give wrong answers.
  [[nodiscard]] bool matter(const AreaCosts& costs) const {
    return !costs.uniform || bans_polygons(costs);
  }

 private:
  void change(AreaCosts& costs, const Costs& changes) const;

  std::span<const std::string> area_names_;
  std::vector<Area> in_use_;
  AreaCosts costs_;
};

// Those of an unedited mesh.
AreaCosts costs_on(const NavMesh& mesh, const Costs& by_name);

}  // namespace navkiln
