#include "docking.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace navkiln::carving {
namespace {

// The same place in a version. It has no polygon if an obstacle covers it.
MeshPoint in_version(const VersionState& state, const MeshPoint& end) {
  const MeshView view = state.view();
  for (const PolygonId piece : state.pieces(end.polygon)) {
    const Vec3 nearest =
        nearest_on_ground(view, piece, end.position, state.original->index.epsilon());
    if (piece == end.polygon || same_ground(nearest, end.position)) return {end.position, piece};
  }
  return {};
}

}  // namespace

void Docking::adopt_original() {
  for (auto& [polygon, dock] : drafts_) dock.passages = state_.passages_from[polygon];
  commit();
}

void Docking::add(const std::shared_ptr<const Entry>& link) {
  const auto& [from, to] = link->ends;
  if (!link->ends.attached()) return;
  draft_of(from.polygon).links.push_back(link);
  if (to.polygon != from.polygon) draft_of(to.polygon).links.push_back(link);
}

void Docking::remove(const Entry& link) {
  if (!link.ends.attached()) return;
  for (const PolygonId polygon : {link.ends.from.polygon, link.ends.to.polygon}) {
    std::erase_if(draft_of(polygon).links, [&](const auto& other) { return other.get() == &link; });
  }
}

void Docking::finish(std::span<const PolygonId> changed) {
  for (const PolygonId polygon : changed) {
    const Dock* dock = state_.docks.find(polygon.value);
    if (dock == nullptr) continue;
    for (const auto& link : dock->links) {
      draft_of(link->ends.from.polygon);
      draft_of(link->ends.to.polygon);
    }
  }
  for (auto& [polygon, dock] : drafts_) lift(dock);
  for (auto& [polygon, dock] : drafts_) lay(polygon, dock);
  commit();
}

Dock& Docking::draft_of(PolygonId polygon) {
  const Dock* dock = state_.docks.find(polygon.value);
  return (dock != nullptr ? drafts_.try_emplace(polygon, *dock) : drafts_.try_emplace(polygon))
      .first->second;
}

void Docking::lift(Dock& dock) {
  for (const PassageId passage : dock.passages) {
    state_.passages_from.write(state_.passages[passage].from.polygon) = {};
    state_.passages.write(passage) = {};
  }
  state_.passages.pool.give_back(std::exchange(dock.passages, {}));
}

void Docking::lay(PolygonId polygon, Dock& dock) {
  Array<Passage> leaving(memory_);
  for (const auto& entry : dock.links) {
    const Link& link =
        entry->baked ? state_.mesh().links[entry->order] : std::get<Link>(entry->edit);
    const auto [from, to] =
        LinkEnds{in_version(state_, entry->ends.from), in_version(state_, entry->ends.to)};
    if (!from.polygon.valid() || !to.polygon.valid()) continue;
    if (entry->ends.from.polygon == polygon) {
      leaving.push_back(passage_along(link, from, to, entry->area));
    }
    if (entry->ends.to.polygon == polygon && link.both_ways) {
      leaving.push_back(passage_along(link, to, from, entry->area));
    }
  }
  if (leaving.empty()) return;

  sort_by_start(leaving);
  dock.passages = state_.passages.take(leaving.size());
  state_.passages_from.grow_to(state_.polygons.size());
  for (const PassageId id : dock.passages) {
    const Passage& passage = leaving[id.value - dock.passages.first.value];
    state_.passages.write(id) = passage;
    extend_to(state_.passages_from.write(passage.from.polygon), id);
  }
}

void Docking::commit() {
  for (auto& [polygon, dock] : drafts_) {
    state_.docks.set(polygon.value,
                     dock.links.empty() ? nullptr : std::make_shared<Dock>(std::move(dock)));
  }
}

std::optional<std::string> link_warning(const VersionState& state, const Entry& link) {
  for (const auto& [end, role] :
       {std::pair(link.ends.from, "start"), std::pair(link.ends.to, "end")}) {
    const std::string& name = std::get<Link>(link.edit).name;
    if (!end.polygon.valid()) {
      return fmt::format(
          "the {} of the link \"{}\" is off the mesh, so no path takes it\n"
          "move it nearer to walkable ground, or raise query.snap",
          role, name);
    }
    if (!in_version(state, end).polygon.valid()) {
      return fmt::format(
          "the {} of the link \"{}\" is within the agent's radius of an obstacle\n"
          "no path takes it until the link or the obstacle is moved",
          role, name);
    }
  }
  return std::nullopt;
}

}  // namespace navkiln::carving
