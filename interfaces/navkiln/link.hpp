#pragma once

#include <algorithm>
#include <cstdint>
#include <navkiln/area.hpp>
#include <navkiln/geometry.hpp>
#include <optional>
#include <string>
#include <vector>

namespace navkiln {

// A way between two points that is not walked: a jump, a ladder, a lift.
struct Link {
  std::string name;  // no two links of a mesh share one; the host names those that have none
  Vec3 from;
  Vec3 to;
  bool both_ways = true;
  std::string area = "ground";  // an area type, by name
  std::optional<double> cost;   // unset: its length. The cost of its area type multiplies either
  Tags tags;
  std::vector<std::string> agents;  // only their meshes get it, or all if empty; empty in a mesh

  // Whether an obstacle between its ends shuts it, as one does a jump but not a teleporter. Unset:
  // if its area type is "jump" or "drop", in any case.
  std::optional<bool> blockable;

  std::optional<std::uint32_t> user_id;  // a game's own number for it, as Detour keeps one

  [[nodiscard]] bool is_for(const std::string& agent) const {
    return agents.empty() || std::find(agents.begin(), agents.end(), agent) != agents.end();
  }

  bool operator==(const Link&) const = default;
};

}  // namespace navkiln
