#include <navkiln/world.hpp>

#include "query.hpp"

namespace navkiln {

std::vector<std::string> WorldView::prepare(const std::string& planner) const {
  return prepare(planner, {});
}

std::vector<std::string> WorldView::prepare(const std::string& planner,
                                            const PrepareOptions& options) const {
  return timeline_->newest()
      ->plan(timeline_->shared_state().planner(planner), {}, options)
      .preparation->warnings();
}

bool WorldView::is_prepared(const std::string& planner) const {
  const PlannerChoice* choice = timeline_->shared_state().find_planner(planner);
  return choice != nullptr && timeline_->newest()->has_plan(*choice);
}

bool WorldView::planner_follows_edits() const {
  return timeline_->shared_state().planner({}).setup.planner.info.has(Capability::follows_edits);
}

void WorldView::release_last_version() const { timeline_->shared_state().workspace().pin.reset(); }

void WorldView::save_prepared(const std::filesystem::path& file) const {
  timeline_->newest()->plan(timeline_->shared_state().planner({})).preparation->save(file);
}

}  // namespace navkiln
