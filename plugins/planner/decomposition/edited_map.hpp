#pragma once

#include <map>
#include <navkiln/stages/planner.hpp>
#include <set>

#include "cell_map.hpp"

namespace navkiln::decomposition {

// The cells of one version: the original's, with new ones in place of those that obstacles overlap.
// The original's are shared and never change, so taking an obstacle away brings them back.
class EditedMap final : public PlannerUpdate {
 public:
  EditedMap(const CellMap& map, const MeshQueries& version, ratio_split::SplitRules rules);

  [[nodiscard]] std::size_t replaced_cells() const { return replaced_.size(); }
  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t tree_node = 48;
    return fresh_.bytes() + (replaced_.size() + redirected_.size()) * tree_node;
  }

  [[nodiscard]] DoorId next_door() const { return fresh_.next_door(); }
  [[nodiscard]] IdRange<DoorId> doors_of(CellId cell) const {
    return (cell < fresh_.ids().first ? map_.cells() : fresh_)[cell].doors;
  }
  [[nodiscard]] CellId cell_behind(DoorId id) const {
    const auto found = redirected_.find(id);
    return found == redirected_.end() ? door(id).enters : found->second;
  }

  // An old door's middle is in an original polygon, which edits may have replaced.
  [[nodiscard]] const MeshPoint& middle_of(DoorId id) const { return door(id).middle; }

  [[nodiscard]] CellId cell_of(const MeshPoint& point) const;

 private:
  [[nodiscard]] const Door& door(DoorId id) const {
    return (id < map_.cells().next_door() ? map_.cells() : fresh_)[id];
  }
  [[nodiscard]] bool holds(CellId fresh, const MeshPoint& point) const;

  const CellMap& map_;
  const MeshQueries& version_;
  std::set<CellId> replaced_;
  Cells fresh_;
  std::map<DoorId, CellId> redirected_;  // the old doors that now enter a new cell
};

}  // namespace navkiln::decomposition
