#pragma once

#include "boundary.hpp"

// What all queries take and give.
namespace navkiln::c_api {

inline bool has(const NavkilnOptions* given, uint32_t flag) {
  return given != nullptr && (given->flags & flag) != 0;
}

// All zero unless the caller gave them.
inline const NavkilnFullOptions& full(const NavkilnOptions* given) {
  static constexpr NavkilnFullOptions none{};
  return has(given, NAVKILN_FULL_OPTIONS) ? *reinterpret_cast<const NavkilnFullOptions*>(given)
                                          : none;
}

inline Place place_of(const NavkilnPoint& answer) {
  return MeshPoint{from_c(answer.position), PolygonId(answer.polygon)};
}

inline Place start_of(NavkilnVec3 point, const NavkilnOptions* given) {
  return full(given).start != nullptr ? place_of(*full(given).start) : MeshPoint{from_c(point)};
}

inline Place goal_of(NavkilnVec3 point, const NavkilnOptions* given) {
  return full(given).goal != nullptr ? place_of(*full(given).goal) : MeshPoint{from_c(point)};
}

// With the snap, the costs and the tags, which all options have. It reports unknown names.
template <class Options = QueryOptions>
Options options_of(const NavkilnWorld* world, const NavkilnOptions* given) {
  Options options;
  if (given == nullptr) return options;
  if (has(given, NAVKILN_OWN_SNAP)) options.snap = Snap{given->snap_across, given->snap_height};
  options.costs = costs_of(given->costs, given->cost_count);
  options.avoid = tags_of(full(given).avoid, full(given).avoid_count, "avoid");
  options.require = tags_of(full(given).require, full(given).require_count, "require");
  if (!options.costs.empty() || !options.avoid.empty() || !options.require.empty()) {
    report(world_of(world).warnings_for({{}, options.costs, options.avoid, options.require}));
  }
  return options;
}

inline PathOptions path_options_of(const NavkilnWorld* world, const NavkilnOptions* given) {
  auto options = options_of<PathOptions>(world, given);
  if (given == nullptr) return options;
  if (given->planner != nullptr) options.planner = given->planner;
  if (given->budget != 0) options.budget = given->budget;
  options.partial = has(given, NAVKILN_ALLOW_PARTIAL);
  options.follow_ground = has(given, NAVKILN_FOLLOW_GROUND);
  return options;
}

inline NavkilnPoint to_c(const SurfacePoint& point) {
  return {to_c(point.position), point.polygon.value, point.island.value, point.version};
}

}  // namespace navkiln::c_api
