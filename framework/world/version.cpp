#include "version.hpp"

namespace navkiln {

Version::Version(const SharedState& shared_state)
    : shared_state_(shared_state),
      mesh_(shared_state.editor.original()),
      milestones_(*mesh_->mesh().original),
      warnings_(mesh_->warnings()),
      links_(*mesh_),
      make_plan_(&Version::plan_for_original) {}

const CostTable& Version::cost_table() const {
  return cost_table_.get(
      [&] { return CostTable(*mesh_, mesh_->ground_areas(), shared_state_.costs); });
}

const FallibleLazy<Plan>& Version::attempt_of(const PlannerChoice& choice) const {
  return shared_state_.is_default(choice) ? plan_ : other_plans_[choice.setup.planner.info.name];
}

const Plan& Version::plan(const PlannerChoice& choice, const std::filesystem::path& saved,
                          const PrepareOptions& options) const {
  return attempt_of(choice).get(options,
                                [&] { return (this->*make_plan_)(choice, saved, options); });
}

const Plan& Version::plan(const PlannerChoice& choice) const {
  const Plan* ready = attempt_of(choice).find();
  return ready != nullptr ? *ready : plan(choice, {});
}

bool Version::has_plan(const PlannerChoice& choice) const {
  return attempt_of(choice).find() != nullptr;
}

Plan Version::plan_for_original(const PlannerChoice& choice, const std::filesystem::path& saved,
                                const PrepareOptions& options) const {
  const auto& original = shared_state_.editor.original();
  const auto& shared = choice.for_original.get(options, [&] {
    return std::make_shared<const Preparation>(choice.setup, original, saved, options);
  });
  return {.preparation = shared, .queries = original.get()};
}

}  // namespace navkiln
