#include <navkiln/world.hpp>

#include "path_finder.hpp"
#include "world_opening.hpp"

namespace navkiln {

WorldOpening::WorldOpening(const MeshSet& meshes, const Config& config, const std::string& agent,
                           const Names& areas_of_edits)
    : shared_state_(std::make_shared<SharedState>(meshes, config, agent,
                                                  Settings(meshes, config, areas_of_edits))) {}

WorldOpening& WorldOpening::begin(std::shared_ptr<const Version> first) {
  if (!first) first = std::make_shared<Version>(*shared_state_);
  add_new(shared_state_->warnings, first->warnings());
  timeline_ = std::make_shared<Timeline>(shared_state_, std::move(first));
  return *this;
}

std::shared_ptr<Timeline> WorldOpening::finish(const std::filesystem::path& prepared) {
  const PlannerChoice& choice = shared_state_->planner({});
  const QueryOptions defaults;
  const Query query(*timeline_, defaults);
  require_support_for_costs(query, choice.setup.planner);
  add_new(shared_state_->warnings, query.version.plan(choice, prepared).preparation->warnings());
  return timeline_;
}

World::World(const MeshSet& meshes, const Config& config, const std::string& agent)
    : WorldView(WorldOpening(meshes, config, agent).begin().finish()) {}

World::World(std::shared_ptr<Timeline> timeline) : WorldView(std::move(timeline)) {}

World World::instance() const { return World(timeline_->branch()); }

}  // namespace navkiln
