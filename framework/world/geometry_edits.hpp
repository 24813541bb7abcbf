#pragma once

#include <functional>
#include <memory>
#include <navkiln/world.hpp>
#include <span>
#include <string>
#include <vector>

#include "edit.hpp"
#include "shared_map.hpp"
#include "world_level.hpp"

namespace navkiln {

// The edits of geometry that are in force in one version. A copy shares nearly all of its memory.
class GeometryEdits {
 public:
  using CanRemove = std::function<bool(const std::string& name)>;

  // Takes what a list does to the level's triangles, and bakes that. `on_mesh` is the same list for
  // the editor, in which it makes idle the removals that it takes. `can_remove` tells which names
  // the editor knows before the list. Null if no triangle changes.
  const LevelChange* take(std::span<const WorldEdit> edits, std::span<Edit> on_mesh,
                          const WorldLevel& level, const CanRemove& can_remove,
                          const EditOptions& options);

  // Null until there is any.
  [[nodiscard]] const std::shared_ptr<const EditableLevel>& level() const { return level_; }

  [[nodiscard]] bool adds(const std::string& name) const { return added_.find(name) != nullptr; }

  // By name, and the removals of baked parts first.
  [[nodiscard]] std::vector<WorldEdit> edits() const;

 private:
  using Edits = carving::SharedMap<std::string, WorldEdit>;

  [[nodiscard]] bool has_baked_part(const std::string& name, const WorldLevel& level) const;

  std::shared_ptr<const EditableLevel> level_;
  Edits added_;
  Edits removed_parts_;
};

// A link may go with the floor under it, so it has to be removed before that. Gives the removals
// that are the first edit of a known name, and makes them idle in the list.
std::vector<Edit> take_first_removals(std::span<Edit> edits,
                                      const GeometryEdits::CanRemove& can_remove);

}  // namespace navkiln
