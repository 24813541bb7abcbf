#include <navkiln/world.hpp>

#include "query.hpp"

namespace navkiln {
namespace {

// Of a streamed world, only the tiles near its anchors are known before a query.
std::shared_ptr<const Version> to_prepare(const Timeline& timeline) {
  std::shared_ptr<const Version> newest = timeline.newest();
  const streaming::StreamState* stream = newest->stream();
  return stream != nullptr && stream->anchored ? stream->anchored->version() : newest;
}

}  // namespace

std::vector<std::string> WorldView::prepare(const std::string& planner) const {
  return prepare(planner, {});
}

std::vector<std::string> WorldView::prepare(const std::string& planner,
                                            const PrepareOptions& options) const {
  return to_prepare(*timeline_)
      ->plan(timeline_->shared_state().planner(planner), {}, options)
      .preparation->warnings();
}

bool WorldView::is_prepared(const std::string& planner) const {
  const PlannerChoice* choice = timeline_->shared_state().find_planner(planner);
  return choice != nullptr && to_prepare(*timeline_)->has_plan(*choice);
}

bool WorldView::planner_follows_edits() const {
  return timeline_->shared_state().planner({}).setup.planner.info.has(Capability::follows_edits);
}

void WorldView::release_last_version() const { timeline_->shared_state().workspace().pin.reset(); }

void WorldView::save_prepared(const std::filesystem::path& file) const {
  if (is_streamed())
    throw Error("a streamed world has no preparation of the whole mesh to save",
                "open the file whole");
  timeline_->shared_state().stored().refuse_to_replace_source(file);
  timeline_->newest()->plan(timeline_->shared_state().planner({})).preparation->save(file);
}

}  // namespace navkiln
