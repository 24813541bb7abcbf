#include "editor.hpp"

#include "change.hpp"
#include "for_each_edit.hpp"
#include "thread_own.hpp"

namespace navkiln {

bool Editor::is_for_others(const std::string& name, const carving::VersionState& state) const {
  return others_links_.contains(name) && state.entries.find(name) == nullptr;
}

bool Editor::can_remove(const std::string& name, const MeshVersion& version) const {
  return version.state_->has(name) || is_for_others(name, *version.state_);
}

std::shared_ptr<const MeshVersion> Editor::apply(const MeshVersion& version,
                                                 std::span<const Edit> edits, std::uint64_t budget,
                                                 const TileSwap* swap) const {
  auto& memory = thread_own<Arena, struct OfChange>();           // for the whole change
  auto& context = thread_own<StageContext, struct OfPolygon>();  // for one polygon at a time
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
