#include <navkiln/world.hpp>

#include "streamed_calls.hpp"
#include "streamed_search.hpp"
#include "world_opening.hpp"

namespace navkiln {
namespace streaming {
namespace {

constexpr StreamedCalls calls{
    .begin_search = [](const Timeline& timeline, const GivenPoint& from,
                       std::span<const GivenPoint> goals, const PathOptions& options,
                       Pace pace) -> std::unique_ptr<SlicedSearch> {
      return std::make_unique<StreamedSearch>(
          timeline, from, std::vector(goals.begin(), goals.end()), options, pace);
    },
    .whole = [](const SharedState& shared) -> const MeshSet& { return shared.streamer->whole(); },
    .reachable = reachable,
    .check_path = check_path,
    .nearest = nearest,
    .height = height,
    .raycast = raycast,
    .move = move,
    .nearest_wall = nearest_wall,
    .attribute = attribute,
    .random_points = random_points,
};

std::shared_ptr<Timeline> open_whole(const MeshSet& meshes, const Config& config,
                                     const std::string& agent, const WorldOptions& options) {
  WorldOpening opening(meshes, config, agent, areas_of(options.edits));
  opening.shared_state().warnings.emplace_back(
      "this file has no coarse graph, so it is read whole\n"
      "to stream it, save it again with `navkiln export FILE -o NEW.navkiln`");
  return opening.begin().edit(options.edits).finish(options.prepared);
}

std::shared_ptr<Timeline> open(const std::shared_ptr<const StreamedFile>& file,
                               const Config& config, const std::string& agent,
                               const WorldOptions& options) {
  if (!options.prepared.empty()) {
    throw Error(options.prepared.string() +
                    ": prepared data is for a whole mesh, and this world is streamed",
                "leave out one or the other");
  }
  WorldOpening opening(file->index().set, config, agent, areas_of(options.edits));
  SharedState& shared = opening.shared_state();
  shared.streamed = &calls;
  shared.streamer = std::make_shared<const Streamer>(file, file->agent_named(agent),
                                                     shared.editor.original()->link_snap());
  return opening.begin(first_version(shared)).edit(options.edits).finish();
}

}  // namespace
}  // namespace streaming

World::World(const MeshStream& stream, const Config& config, const std::string& agent,
             const WorldOptions& options)
    : WorldView(stream.file_ ? streaming::open(stream.file_, config, agent, options)
                             : streaming::open_whole(stream.whole_, config, agent, options)) {}

void World::set_anchors(std::vector<Anchor> anchors) {
  streaming::require_valid(anchors);
  if (!timeline_->is_streamed()) return;
  const TurnQueue::Place place = timeline_->join_editors();
  place.wait();
  timeline_->publish(
      streaming::with_anchors(timeline_->shared_state(), *timeline_->newest(), std::move(anchors)));
}

}  // namespace navkiln
