#include "editor.hpp"

#include "change.hpp"
#include "for_each_edit.hpp"

namespace navkiln::carving {
namespace {

std::unique_ptr<VersionState> unedited(std::shared_ptr<const NavMesh> mesh, Snap link_snap) {
  auto state =
      std::make_unique<VersionState>(std::make_shared<Original>(std::move(mesh), link_snap));
  const NavMesh& original = state->mesh();
  Budget unlimited(UINT64_MAX);
  LinkAttacher attacher(*state, unlimited, std::pmr::get_default_resource());
  for (const Link& link : original.links) {
    const std::uint64_t order = state->next_order++;
    const auto entry = std::make_shared<const Entry>(
        Entry{.edit = link,
              .order = order,
              .baked = true,
              .pristine = true,
              .area = find_area(original.area_names, original.area_tags, link.area, link.tags),
              .ends = state->original->link_ends[order],
              .flies = is_blockable(link)});
    state->entries.set(link.name, entry);
    attacher.add(entry);
    if (auto warning = link_warning(*state, *entry)) state->warnings.push_back(*warning);
  }
  attacher.adopt_original();
  state->baked = state->entries;
  return state;
}

}  // namespace
}  // namespace navkiln::carving

namespace navkiln {

Editor::Editor(std::shared_ptr<const NavMesh> mesh, Snap link_snap, Loaded<Partition> partition,
               Loaded<Merge> merge, std::set<std::string> others_links)
    : stages_{std::move(partition), std::move(merge)},
      others_links_(std::move(others_links)),
      original_(std::make_shared<MeshVersion>(carving::unedited(std::move(mesh), link_snap))) {}

bool Editor::is_for_others(const std::string& name, const carving::VersionState& state) const {
  return others_links_.contains(name) && state.entries.find(name) == nullptr;
}

bool Editor::can_remove(const std::string& name, const MeshVersion& version) const {
  return version.state_->has(name) || is_for_others(name, *version.state_);
}

std::shared_ptr<const MeshVersion> Editor::apply(const MeshVersion& version,
                                                 std::span<const Edit> edits, std::uint64_t budget,
                                                 const TileSwap* swap) const {
  thread_local Arena memory;          // for the whole change
  thread_local StageContext context;  // for one polygon at a time
  memory.reset();

  auto state = std::make_unique<carving::VersionState>(*version.state_);
  state->warnings.clear();
  carving::Change change(*version.state_, *state, stages_, budget, &memory, context);
  if (swap != nullptr) change.take(*swap);
  for_each_edit(edits, [&](const Edit& edit) {
    const auto* removal = std::get_if<Removal>(&edit);
    const bool is_idle =
        removal != nullptr &&
        (removal->if_any ? !state->has(removal->name) : is_for_others(removal->name, *state));
    if (!is_idle) change.take(edit);
  });
  change.finish();
  return std::make_shared<MeshVersion>(std::move(state));
}

}  // namespace navkiln
