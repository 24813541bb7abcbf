#include <navkiln/world.hpp>
#include <set>

#include "streamed_calls.hpp"
#include "world_opening.hpp"

namespace navkiln {
namespace {

EditResult result_of(const Version& version) {
  return {version.number(), version.warnings(), version.rebaked_tiles()};
}

}  // namespace

World::World(const MeshSet& meshes, const Config& config, const std::string& agent,
             const WorldOptions& options)
    : WorldView(WorldOpening(meshes, config, agent, areas_of(options.edits))
                    .begin()
                    .edit(options.edits)
                    .finish(options.prepared)) {}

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

std::vector<WorldEdit> WorldView::edits() const { return timeline_->newest()->edits(); }

EditedMesh WorldView::edited_mesh() const {
  const auto version = timeline_->newest();
  EditedMesh edited{.version = version->number()};
  if (const SharedState& shared = timeline_->shared_state(); is_streamed()) {
    edited =
        World(shared.streamed->whole(shared), shared.config(), agent().name, {version->edits()})
            .edited_mesh();
    edited.version = version->number();
    std::ranges::fill(edited.islands, IslandId());
    return edited;
  }
  if (version->is_original()) {
    edited.mesh = {timeline_->shared_state().editor.original(), &mesh()};
    for (const PolygonId polygon : mesh().polygons.ids()) edited.numbers.add(polygon);
    while (edited.islands.size() < mesh().island_count)
      edited.islands.add(edited.islands.next_id());
    return edited;
  }
  FlatCopy copy = version->mesh().flatten();
  edited.islands.resize(copy.mesh.island_count);
  for (const PolygonId polygon : copy.mesh.polygons.ids()) {
    edited.islands[copy.mesh.polygons[polygon].island] =
        version->mesh().island(copy.to_version[polygon]);
  }
  edited.mesh = std::make_shared<const NavMesh>(std::move(copy.mesh));
  edited.numbers = std::move(copy.from_version);
  return edited;
}

}  // namespace navkiln
