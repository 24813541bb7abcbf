#include "version.hpp"

#include <algorithm>

#include "mesh_edits.hpp"

namespace navkiln {

Version::Version(const SharedState& shared_state)
    : shared_state_(shared_state),
      mesh_(shared_state.editor.original()),
      warnings_(mesh_->warnings()) {}

Version::Version(const Version& earlier, std::span<const WorldEdit> edits, std::uint64_t budget)
    : shared_state_(earlier.shared_state_),
      number_(earlier.number_ + 1),
      mesh_(shared_state_.editor.apply(
          *earlier.mesh_, mesh_edits(edits, shared_state_.frame, shared_state_.agents), budget)),
      given_(earlier.given_),
      warnings_(mesh_->warnings()) {
  for (const WorldEdit& edit : edits) remember(edit);
  if (given_.empty() && mesh_->edits().empty()) mesh_ = shared_state_.editor.original();
}

Version::Given::const_iterator Version::place_of(const std::string& name) const {
  return std::partition_point(given_.begin(), given_.end(),
                              [&](const auto& edit) { return edit->name < name; });
}

void Version::remember(const WorldEdit& edit) {
  auto place = place_of(edit.name);
  if (place != given_.end() && (*place)->name == edit.name) place = given_.erase(place);
  if (edit.shape) given_.insert(place, std::make_shared<const WorldEdit>(edit));
}

std::vector<WorldEdit> Version::edits() const {
  std::vector<WorldEdit> edits;
  for (const Edit& edit : mesh_->edits()) {
    const std::string& name =
        std::visit([](const auto& any) -> const std::string& { return any.name; }, edit);
    edits.push_back(std::holds_alternative<Removal>(edit) ? WorldEdit{name} : **place_of(name));
  }
  return edits;
}

const CostTable& Version::cost_table() const {
  return cost_table_.get(
      [&] { return CostTable(*mesh_, shared_state_.original_areas, shared_state_.costs); });
}

std::span<const Version::Departure> Version::departures(IslandId island) const {
  const std::vector<Departure>& all = departures_.get([&] {
    std::vector<Departure> found;
    const auto& passages = mesh_->mesh().passages;
    for (const PassageId id : passages.ids()) {
      if (passages[id].link == nullptr) continue;
      found.emplace_back(mesh_->island(passages[id].from.polygon), id);
    }
    std::sort(found.begin(), found.end());
    return found;
  });
  return {std::lower_bound(all.begin(), all.end(), Departure(island, PassageId(0))),
          std::lower_bound(all.begin(), all.end(), Departure(island, PassageId()))};
}

const FallibleLazy<Plan>& Version::attempt_of(const PlannerChoice& choice) const {
  return shared_state_.is_default(choice) ? plan_ : other_plans_[choice.setup.planner.info.name];
}

const Plan& Version::plan(const PlannerChoice& choice, const std::filesystem::path& saved,
                          const PrepareOptions& options) const {
  return attempt_of(choice).get(options, [&] { return make_plan(choice, saved, options); });
}

const Plan& Version::plan(const PlannerChoice& choice) const {
  const Plan* ready = attempt_of(choice).find();
  return ready != nullptr ? *ready : plan(choice, {});
}

bool Version::has_plan(const PlannerChoice& choice) const {
  return attempt_of(choice).find() != nullptr;
}

Plan Version::make_plan(const PlannerChoice& choice, const std::filesystem::path& saved,
                        const PrepareOptions& options) const {
  const auto& original = shared_state_.editor.original();
  const bool unchanged =
      is_original() || (mesh_->replaced().empty() && mesh_->mesh().passages.empty() &&
                        original->mesh().passages.empty());
  if (!unchanged && !choice.setup.planner.info.has(Capability::follows_edits)) {
    const auto anew = std::make_shared<const Preparation>(choice.setup, *mesh_, saved, options);
    return {.preparation = anew, .queries = &anew->queries()};
  }
  const auto& shared = choice.for_original.get(options, [&] {
    return std::make_shared<const Preparation>(choice.setup, original, saved, options);
  });
  if (unchanged) return {.preparation = shared, .queries = original.get()};
  Plan plan{.preparation = shared,
            .queries = mesh_.get(),
            .claim = std::make_unique<MemoryClaim>(options.memory, choice.setup.planner.label())};
  plan.update = shared->update(*mesh_, *plan.claim, options);
  return plan;
}

}  // namespace navkiln
