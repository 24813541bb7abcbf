// The versions after the original, which only a game that edits or streams links.
#include "mesh_edits.hpp"
#include "version.hpp"

namespace navkiln {
namespace {

std::shared_ptr<const MeshVersion> without_obstacles(
    const std::shared_ptr<const MeshVersion>& version, const Editor& editor) {
  std::vector<Edit> removals;
  for (const Edit& edit : version->edits()) {
    const auto* volume = std::get_if<Volume>(&edit);
    if (volume != nullptr && volume->area.empty() && volume->tags.empty()) {
      removals.emplace_back(Removal{volume->name});
    }
  }
  return removals.empty() ? version : editor.apply(*version, removals);
}

}  // namespace

Version::Version(const std::shared_ptr<const Version>& earlier, std::span<const WorldEdit> edits,
                 const EditOptions& options, const TileSwap* swap)
    : shared_state_(earlier->shared_state_),
      number_(earlier->number_ + 1),
      given_(earlier->given_),
      geometry_(earlier->geometry_),
      milestones_(earlier->milestones_),
      make_plan_(&Version::plan_for_edits) {
  const Editor& editor = shared_state_.editor;
  std::vector<Edit> on_mesh = mesh_edits(edits, shared_state_.frame, shared_state_.agents);
  const auto can_remove = [&](const std::string& name) {
    return editor.can_remove(name, *earlier->mesh_);
  };
  std::shared_ptr<const MeshVersion> start = earlier->mesh_;
  if (const LevelChange* change =
          geometry_.take(edits, on_mesh, shared_state_.level, can_remove, options)) {
    swap = &change->swaps.at(earlier->mesh_->mesh().original->agent.name);
    for (const auto& tile : swap->tiles) rebaked_tiles_.push_back(tile->key);
    warnings_ = change->warnings;
    if (swap->links) start = editor.apply(*start, take_first_removals(on_mesh, can_remove));
  }
  mesh_ = editor.apply(*start, on_mesh, options.budget, swap);
  warnings_.insert(warnings_.end(), mesh_->warnings().begin(), mesh_->warnings().end());
  for (std::size_t i = 0; i < edits.size(); ++i) remember(edits[i], on_mesh[i]);

  const bool is_swapped = mesh_->has_swapped_tiles() || mesh_->has_swapped_links();
  if (!is_swapped && given_.empty() && mesh_->edits().empty())
    mesh_ = shared_state_.editor.original();
  // A planner measures only the original's ground, whose numbers are the same in every version.
  if (!mesh_->has_swapped_tiles() && milestones_.end_list()) {
    is_milestone_ = true;
  } else {
    last_milestone_ = earlier->is_milestone_ ? earlier : earlier->last_milestone_;
  }
  links_.emplace(*mesh_);
}

Version::Version(const Version& same, const TileSwap* swap)
    : shared_state_(same.shared_state_),
      number_(same.number_),
      mesh_(swap != nullptr ? shared_state_.editor.apply(*same.mesh_, {}, UINT64_MAX, swap)
                            : same.mesh_),
      given_(same.given_),
      milestones_(same.milestones_),
      links_(*mesh_),
      make_plan_(&Version::plan_for_edits) {}

// With no ground there is nothing to measure, and a milestone would keep its anchors' tiles.
void Version::set_stream(streaming::StreamState state) {
  stream_ = std::move(state);
  is_milestone_ = false;
  last_milestone_ = nullptr;
}

void Version::remember(const WorldEdit& edit, const Edit& on_mesh) {
  const std::size_t weight =
      terrain_weight(on_mesh, *shared_state_.editor.original(), shared_state_.costs);
  if (const Given* before = given_.find(edit.name)) {
    milestones_.change(before->weight, weight);
  } else {
    milestones_.add(weight);
  }
  given_.set(edit.name, !std::holds_alternative<Removal>(on_mesh)
                            ? std::make_shared<const Given>(Given{edit, weight})
                            : nullptr);
}

std::vector<WorldEdit> Version::edits() const {
  std::vector<WorldEdit> edits = geometry_.edits();
  for (const Edit& edit : mesh_->edits()) {
    if (std::holds_alternative<Removal>(edit) && geometry_.adds(name_of(edit))) continue;
    const std::string& name = name_of(edit);
    edits.push_back(std::holds_alternative<Removal>(edit) ? WorldEdit{name}
                                                          : given_.find(name)->edit);
  }
  return edits;
}

// The smoother works on the mesh that the planner has searched.
bool Version::can_follow(const PlannerChoice& choice) const {
  const PluginInfo& planner = choice.setup.planner.info;
  const bool follows_tiles = planner.has(Capability::follows_tiles) &&
                             shared_state_.smoother.info.has(Capability::follows_tiles);
  return planner.has(Capability::follows_edits) && (follows_tiles || !mesh_->has_swapped_tiles());
}

Plan Version::plan_for_edits(const PlannerChoice& choice, const std::filesystem::path& saved,
                             const PrepareOptions& options) const {
  const auto& original = shared_state_.editor.original();
  const bool unchanged =
      is_original() || (!mesh_->has_swapped_tiles() && mesh_->replaced().empty() &&
                        mesh_->mesh().passages.empty() && original->mesh().passages.empty());
  if (unchanged) return plan_for_original(choice, saved, options);
  if (!can_follow(choice)) {
    const auto anew = std::make_shared<const Preparation>(
        choice.setup, mesh_->mesh(), [&] { return mesh_->flatten(); }, saved, options);
    return {.preparation = anew, .queries = &anew->queries()};
  }
  const auto shared = plan_for_original(choice, saved, options).preparation;
  Plan plan{.preparation = shared,
            .queries = mesh_.get(),
            .claim = std::make_unique<MemoryClaim>(options.memory, choice.setup.planner.label())};
  UpdateRequest request{.queries = *mesh_, .usual_costs = &cost_table().usual()};
  std::optional<CostTable> landscape_costs;
  std::optional<Landscape> landscape;
  if (is_milestone_) {
    plan.landscape = without_obstacles(mesh_, shared_state_.editor);
    landscape_costs.emplace(*plan.landscape, mesh_->ground_areas(), shared_state_.costs);
    request.landscape = &landscape.emplace(Landscape{*plan.landscape, landscape_costs->usual()});
  } else if (last_milestone_) {
    request.milestone = last_milestone_->plan(choice, saved, options).update.get();
  }
  plan.update = shared->update(std::move(request), *plan.claim, options);
  return plan;
}

}  // namespace navkiln
