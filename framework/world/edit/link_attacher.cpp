#include "link_attacher.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace navkiln::carving {
namespace {

// Of the budget, for looking at an obstacle and a link whose boxes touch.
constexpr std::uint64_t steps_for_a_visit = 10;

// Round an end of a link that is off the ground.
Bounds loose_end_of(const Entry& link) {
  const Link& given = std::get<Link>(link.edit);
  const Vec3 end = link.ends.from.polygon.valid() ? given.to : given.from;
  return {end, end};
}

void insert_in_order(const std::shared_ptr<const Entry>& link, AttachedLinks& attached) {
  const auto later = std::ranges::upper_bound(attached.links, link->order, {}, &Entry::order);
  attached.links.insert(later, link);
}

// The same place in a version. It has no polygon if an obstacle covers it.
MeshPoint in_version(const VersionState& state, const MeshPoint& end) {
  const MeshView view = state.view();
  MeshPoint found;
  state.for_each_piece(end.polygon, state.spot_at(end.position), [&](PolygonId piece) {
    if (found.polygon.valid()) return;
    const Vec3 nearest = nearest_on_ground(view, piece, end.position, state.ground().epsilon());
    if (piece == end.polygon || same_ground(nearest, end.position)) found = {end.position, piece};
  });
  return found;
}

}  // namespace

void LinkAttacher::adopt_original() {
  for (auto& [polygon, attached] : drafts_) attached.passages = state_.passages_from[polygon];
  commit();
}

void LinkAttacher::add(const std::shared_ptr<const Entry>& link) {
  const auto& [from, to] = link->ends;
  if (!link->ends.attached())
    return state_.loose_links.insert(loose_end_of(*link), link->order, link);
  insert_in_order(link, draft_of(from.polygon));
  if (to.polygon != from.polygon) insert_in_order(link, draft_of(to.polygon));
  if (!link->flies || link->pristine) return;
  const Bounds bounds = flight_bounds(link->ends);
  state_.flights.insert(bounds, link->order, link);
  state_.obstacles.for_each_touching(bounds, [&](const Entry& obstacle) {
    budget_.spend(steps_for_a_visit + obstacle.shapes.size());
    if (is_in_the_way(obstacle.shapes, link->ends, state_.mesh())) count_blocker(*link, 1);
  });
}

void LinkAttacher::remove(const Entry& link) {
  if (!link.ends.attached()) return state_.loose_links.erase(loose_end_of(link), link.order);
  for (const PolygonId polygon : {link.ends.from.polygon, link.ends.to.polygon}) {
    std::erase_if(draft_of(polygon).links, [&](const auto& other) { return other.get() == &link; });
  }
  if (link.flies && !link.pristine) state_.flights.erase(flight_bounds(link.ends), link.order);
  state_.blockers.set(link.order, nullptr);
}

void LinkAttacher::add_obstacle(const std::shared_ptr<const Entry>& obstacle) {
  state_.obstacles.insert(obstacle->bounds(), obstacle->order, obstacle);
  count_in_flights(*obstacle, 1);
}

void LinkAttacher::remove_obstacle(const Entry& obstacle) {
  count_in_flights(obstacle, -1);
  state_.obstacles.erase(obstacle.bounds(), obstacle.order);
}

void LinkAttacher::count_in_flights(const Entry& obstacle, int change) {
  const auto count_in = [&](const Entry& link) {
    budget_.spend(steps_for_a_visit + obstacle.shapes.size());
    if (is_in_the_way(obstacle.shapes, link.ends, state_.mesh())) count_blocker(link, change);
  };
  const Bounds bounds = obstacle.bounds();
  state_.flights.for_each_touching(bounds, count_in);

  const Original& original = *state_.original;
  original.flights.for_each_touching(bounds, [&](std::uint32_t flight) {
    const Entry* link = state_.entries.find(state_.mesh().links[original.flying[flight]].name);
    if (link != nullptr && link->pristine) count_in(*link);
  });
}

void LinkAttacher::count_blocker(const Entry& link, int change) {
  const std::uint32_t* before = state_.blockers.find(link.order);
  const std::uint32_t count = (before != nullptr ? *before : 0) + change;
  state_.blockers.set(link.order, count > 0 ? std::make_shared<std::uint32_t>(count) : nullptr);
  draft_of(link.ends.from.polygon);
  draft_of(link.ends.to.polygon);
}

void LinkAttacher::note_new_pieces(std::span<const PolygonId> changed) {
  for (const PolygonId polygon : changed) {
    const AttachedLinks* attached = state_.attached_links.find(polygon.value);
    if (attached == nullptr) continue;
    for (const auto& link : attached->links) {
      draft_of(link->ends.from.polygon);
      draft_of(link->ends.to.polygon);
    }
  }
}

void LinkAttacher::finish() {
  for (auto& [polygon, attached] : drafts_) lift(attached);
  for (auto& [polygon, attached] : drafts_) lay(polygon, attached);
  commit();
}

AttachedLinks& LinkAttacher::draft_of(PolygonId polygon) {
  const AttachedLinks* attached = state_.attached_links.find(polygon.value);
  return (attached != nullptr ? drafts_.try_emplace(polygon, *attached)
                              : drafts_.try_emplace(polygon))
      .first->second;
}

void LinkAttacher::lift(AttachedLinks& attached) {
  for (const PassageId passage : attached.passages) {
    state_.passages_from.write(state_.passages[passage].from.polygon) = {};
    state_.passages.write(passage) = {};
  }
  state_.passages.pool.give_back(std::exchange(attached.passages, {}));
}

void LinkAttacher::lay(PolygonId polygon, AttachedLinks& attached) {
  Array<Passage> leaving(memory_);
  for (const auto& entry : attached.links) {
    if (state_.blockers.find(entry->order) != nullptr) continue;
    const Link& link =
        entry->pristine ? state_.mesh().links[entry->order] : std::get<Link>(entry->edit);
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
  attached.passages = state_.passages.take(leaving.size());
  state_.passages_from.grow_to(state_.polygons.size());
  for (const PassageId id : attached.passages) {
    const Passage& passage = leaving[id.value - attached.passages.first.value];
    state_.passages.write(id) = passage;
    extend_to(state_.passages_from.write(passage.from.polygon), id);
  }
}

void LinkAttacher::commit() {
  for (auto& [polygon, attached] : drafts_) {
    state_.attached_links.set(
        polygon.value,
        attached.links.empty() ? nullptr : std::make_shared<AttachedLinks>(std::move(attached)));
  }
}

bool is_shut(const VersionState& state, const Entry& link) {
  return link.ends.attached() && (state.blockers.find(link.order) != nullptr ||
                                  !in_version(state, link.ends.from).polygon.valid() ||
                                  !in_version(state, link.ends.to).polygon.valid());
}

std::optional<std::string> link_warning(const VersionState& state, const Entry& link) {
  const std::string& name = std::get<Link>(link.edit).name;
  for (const auto& [end, role] :
       {std::pair(link.ends.from, "start"), std::pair(link.ends.to, "end")}) {
    if (!end.polygon.valid()) {
      return fmt::format("the {} of the link \"{}\" is off the mesh, so no path takes it\n{}", role,
                         name, loose_end_advice(state.original->index));
    }
    if (!in_version(state, end).polygon.valid()) {
      return fmt::format(
          "the {} of the link \"{}\" is within the agent's radius of an obstacle\n"
          "no path takes it until the link or the obstacle is moved",
          role, name);
    }
  }
  if (state.blockers.find(link.order) == nullptr) return std::nullopt;
  return fmt::format(
      "the link \"{}\" passes through an obstacle\n"
      "no path takes it until one of them is moved, or it has \"blockable\": false",
      name);
}

}  // namespace navkiln::carving
