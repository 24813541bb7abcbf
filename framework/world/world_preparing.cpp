#include <navkiln/world.hpp>

#include "timeline.hpp"

namespace navkiln {

std::vector<std::string> WorldView::prepare(const std::string& planner) const {
  return timeline_->newest()
      ->plan(timeline_->foundation().planner(planner))
      .preparation->warnings();
}

void WorldView::save_prepared(const std::filesystem::path& file) const {
  timeline_->newest()->plan(timeline_->foundation().planner({})).preparation->save(file);
}

}  // namespace navkiln
