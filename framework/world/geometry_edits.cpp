#include "geometry_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "for_each_edit.hpp"
#include "mesh_edits.hpp"

namespace navkiln {

bool GeometryEdits::has_baked_part(const std::string& name, const WorldLevel& level) const {
  return level.is_editable() && removed_parts_.find(name) == nullptr &&
         level.original()->was_baked_with(name);
}

const LevelChange* GeometryEdits::take(std::span<const WorldEdit> edits, std::span<Edit> on_mesh,
                                       const WorldLevel& level, const CanRemove& can_remove,
                                       const EditOptions& options) {
  if (!level.is_editable() && std::ranges::none_of(edits, is_geometry)) return nullptr;
  std::map<std::string, WorldEdit> changes;
  std::map<std::string, bool> is_on_mesh;  // of the names that the list has had
  for_each_edit(edits, [&](const WorldEdit& edit) {
    const std::string& name = edit.name;
    if (is_geometry(edit) && !level.is_editable()) {
      throw Error(
          fmt::format("the edit \"{}\" is geometry, but the mesh does not keep its level", name),
          "bake it with world.rebake = true, as in `navkiln bake --set world.rebake=true`, and "
          "make no obstacle, mark or link a part of it");
    }
    const auto known = is_on_mesh.find(name);
    const bool was_added = added_.find(name) != nullptr;
    const bool replaces_part =
        !was_added &&
        (is_geometry(edit) ||
         (!edit.shape && !(known != is_on_mesh.end() ? known->second : can_remove(name)))) &&
        has_baked_part(name, level);
    is_on_mesh[name] = edit.shape && !is_geometry(edit);
    if (!was_added && !replaces_part && !is_geometry(edit)) return;

    if (replaces_part) removed_parts_.set(name, std::make_shared<const WorldEdit>(WorldEdit{name}));
    added_.set(name, is_geometry(edit) ? std::make_shared<const WorldEdit>(edit) : nullptr);
    changes[name] = is_geometry(edit) ? edit : WorldEdit{name};
    if (!edit.shape) on_mesh[&edit - edits.data()] = Removal{name, true};
  });
  if (changes.empty()) return nullptr;

  std::vector<WorldEdit> list;
  list.reserve(changes.size());
  for (auto& [name, edit] : changes) list.push_back(std::move(edit));
  level_ = (level_ ? level_ : level.original())->after(list, options.budget, options.threads);
  return &level_->change();
}

std::vector<WorldEdit> GeometryEdits::edits() const {
  std::vector<WorldEdit> edits;
  for (const Edits* some : {&removed_parts_, &added_}) {
    some->for_each([&](const WorldEdit& edit) { edits.push_back(edit); });
  }
  std::ranges::sort(edits, {}, [](const WorldEdit& edit) {
    return std::pair(edit.shape.has_value(), std::string_view(edit.name));
  });
  return edits;
}

std::vector<Edit> take_first_removals(std::span<Edit> edits,
                                      const GeometryEdits::CanRemove& can_remove) {
  std::vector<Edit> removals;
  std::set<std::string> seen;
  for (Edit& edit : edits) {
    auto* removal = std::get_if<Removal>(&edit);
    if (!seen.insert(name_of(edit)).second || removal == nullptr || !can_remove(removal->name))
      continue;
    removal->if_any = true;
    removals.push_back(edit);
  }
  return removals;
}

}  // namespace navkiln
