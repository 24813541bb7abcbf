#include <navkiln/world.hpp>
#include <set>

#include "mesh_edits.hpp"
#include "names.hpp"
#include "path_finder.hpp"

namespace navkiln {
namespace {

EditResult result_of(const Version& version) {
  return {version.number(), version.warnings(), version.rebaked_tiles()};
}

std::shared_ptr<Timeline> open_world(
    const MeshSet& meshes, const Config& config, const std::string& agent,
    const WorldOptions& options,
    const std::shared_ptr<const streaming::StreamedFile>& file = nullptr,
    const std::vector<std::string>& warnings = {}) {
  if (file && !options.prepared.empty()) {
    throw Error(options.prepared.string() +
                    ": prepared data is for a whole mesh, and this world is streamed",
                "leave out one or the other");
  }
  const auto shared_state = std::make_shared<SharedState>(
      meshes, config, agent, Settings(meshes, config, areas_of(options.edits)), file);
  auto timeline =
      std::make_shared<Timeline>(shared_state, file ? streaming::first_version(*shared_state)
                                                    : std::make_shared<Version>(*shared_state));
  add_new(shared_state->warnings, warnings);
  add_new(shared_state->warnings, timeline->newest()->warnings());
  if (!options.edits.empty()) {
    add_new(shared_state->warnings, timeline->apply(options.edits)->warnings());
  }

  const PlannerChoice& choice = shared_state->planner({});
  const QueryOptions defaults;
  const Query query(*timeline, defaults);
  require_support_for_costs(query, choice.setup.planner);
  add_new(shared_state->warnings,
          query.version.plan(choice, options.prepared).preparation->warnings());
  return timeline;
}

}  // namespace

World::World(const MeshSet& meshes, const Config& config, const std::string& agent,
             const WorldOptions& options)
    : WorldView(open_world(meshes, config, agent, options)) {}

World::World(const MeshStream& stream, const Config& config, const std::string& agent,
             const WorldOptions& options)
    : WorldView(
          stream.file_
              ? open_world(stream.file_->index().set, config, agent, options, stream.file_)
              : open_world(
                    stream.whole_, config, agent, options, nullptr,
                    {"this file has no coarse graph, so it is read whole\n"
                     "to stream it, save it again with `navkiln export FILE -o NEW.navkiln`"})) {}

World::World(std::shared_ptr<Timeline> timeline) : WorldView(std::move(timeline)) {}

EditResult World::apply(std::span<const WorldEdit> edits, const EditOptions& options) {
  return result_of(*timeline_->apply(edits, options));
}

std::future<EditResult> World::apply_async(std::vector<WorldEdit> edits,
                                           const EditOptions& options) {
  const auto apply = [timeline = timeline_, options](const std::vector<WorldEdit>& list,
                                                     TurnQueue::Place given) {
    const TurnQueue::Place place = std::move(given);
    place.wait();
    const std::shared_ptr<const Version> next = timeline->draft(list, options);
    timeline->publish(next);
    return result_of(*next);
  };
  return std::async(std::launch::async, apply, std::move(edits), timeline_->join_editors());
}

EditResult World::add(const std::string& name, const Shape& shape, const std::string& area,
                      const Tags& tags) {
  const WorldEdit edit{name, shape, area, tags};
  return apply({&edit, 1});
}

EditResult World::remove(const std::string& name) {
  const WorldEdit edit{name};
  return apply({&edit, 1});
}

void World::set_anchors(std::vector<Anchor> anchors) {
  streaming::require_valid(anchors);
  if (!timeline_->is_streamed()) return;
  const TurnQueue::Place place = timeline_->join_editors();
  place.wait();
  timeline_->publish(
      streaming::with_anchors(timeline_->shared_state(), *timeline_->newest(), std::move(anchors)));
}

World World::instance() const { return World(timeline_->branch()); }

// Two such calls join all their queues in the same order, so neither waits for the other for ever.
std::vector<EditResult> apply_to_all(std::span<World> worlds, std::span<const WorldEdit> edits,
                                     const EditOptions& options) {
  std::set<Timeline*> timelines;
  for (World& world : worlds) timelines.insert(&Timeline::of(world));
  if (timelines.size() < worlds.size())
    throw Error("a world is in the list twice", "give each once");
  static std::mutex joining;
  std::vector<TurnQueue::Place> places;
  places.reserve(worlds.size());
  {
    const std::lock_guard lock(joining);
    for (Timeline* timeline : timelines) places.push_back(timeline->join_editors());
  }
  for (const TurnQueue::Place& place : places) place.wait();

  std::vector<std::shared_ptr<const Version>> drafts;
  std::vector<EditResult> results;
  for (World& world : worlds) {
    results.push_back(result_of(*drafts.emplace_back(Timeline::of(world).draft(edits, options))));
  }
  for (std::size_t i = 0; i < worlds.size(); ++i) Timeline::of(worlds[i]).publish(drafts[i]);
  return results;
}

}  // namespace navkiln
