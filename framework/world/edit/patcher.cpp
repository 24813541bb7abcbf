#include "patcher.hpp"

#include <algorithm>

#include "piece_laying.hpp"
#include "step_over.hpp"

namespace navkiln::carving {
namespace {

// Of the budget: for noting that a shape is on a polygon, and for laying and joining its pieces.
constexpr std::uint64_t steps_for_a_footprint = 50;
constexpr std::uint64_t steps_for_a_polygon = 1000;

void list_stations(const Patch* patch, CornerId edge, std::uint32_t corner_count,
                   Array<Station>& stations) {
  if (patch == nullptr || !patch->cut) return;
  const auto& points = patch->cut->points;
  for (std::size_t i = corner_count; i < points.size(); ++i) {
    if (points[VertexId(i)].edge == edge) stations.push_back(points[VertexId(i)].station);
  }
}

void replace_seam(Patch& patch, CornerId edge, std::span<const Station> stations,
                  IdRange<VertexId> vertices) {
  patch.seams.reserve(4);
  std::erase_if(patch.seams, [&](const SeamVertex& seam) { return seam.edge == edge; });
  auto place = std::partition_point(patch.seams.begin(), patch.seams.end(),
                                    [&](const SeamVertex& seam) { return seam.edge < edge; });
  place = patch.seams.insert(place, stations.size(), {edge});
  for (std::uint32_t i = 0; i < stations.size(); ++i) {
    place[i] = {edge, stations[i], vertices.first + i};
  }
}

// Calls `visit(corner, polygon)` for each edge that now runs along an edge of an original polygon.
template <class Visit>
void for_each_along(const Patch* patch, PolygonId polygon, CornerId edge, const Visit& visit) {
  if (patch == nullptr || !patch->replaces()) return visit(edge, polygon);
  for (const RimEdge& rim : patch->rim) {
    if (rim.edge == edge) visit(rim.corner, rim.piece);
  }
}

}  // namespace

Patcher::Patcher(const VersionState& before, VersionState& state, Budget& budget, Memory* memory)
    : before_(before),
      state_(state),
      mesh_(state.mesh()),
      budget_(budget),
      memory_(memory),
      drafts_(memory),
      stations_(memory),
      islands_(memory) {}

void Patcher::add(const std::shared_ptr<Entry>& entry) {
  const MeshIndex& index = state_.original->index;
  for (const Shape& shape : entry->shapes) {
    const Array<PolygonId> stepping = shape.area == Area::blocked
                                          ? floor_that_steps_over(shape, index, budget_, memory_)
                                          : Array<PolygonId>(memory_);
    std::optional<Shape> lowered;
    if (!stepping.empty()) lowered.emplace(shape).bounds.high.y -= fall_within_radius(mesh_.agent);
    index.tree().for_each_box_touching(shape.bounds, [&](std::uint32_t found, const Bounds& box) {
      const PolygonId polygon(found);
      budget_.spend(steps_for_a_footprint +
                    shape.sides.size() * mesh_.surface.of_polygon[polygon].size());
      const Shape& felt = std::ranges::binary_search(stepping, polygon) ? *lowered : shape;
      Array<Limits> parts = limits_on(felt, mesh_, polygon, box, index.epsilon(), memory_);
      if (parts.empty()) return;
      Draft& draft = draft_to_recut(polygon);
      for (Limits& limits : parts) {
        draft.patch.footprints.push_back({{entry, &shape}, std::move(limits)});
      }
      entry->polygons.push_back(polygon);
    });
  }
}

void Patcher::remove(const Entry& entry) {
  const auto is_its = [&](const Footprint& footprint) {
    return std::less_equal<>()(&entry.shapes.front(), footprint.shape.get()) &&
           std::less_equal<>()(footprint.shape.get(), &entry.shapes.back());
  };
  for (const PolygonId polygon : entry.polygons) {
    Draft& draft = draft_to_recut(polygon);
    std::erase_if(draft.patch.footprints, is_its);
  }
}

Array<PolygonId> Patcher::finish(const ConvexStages& stages, StageContext& context) {
  Array<PolygonId> changed(memory_);
  changed.reserve(2 * drafts_.size());
  for (auto& [polygon, draft] : drafts_) {
    recut(polygon, draft, stages, context);
    if (draft.stale) changed.push_back(polygon);
  }
  for (const PolygonId polygon : changed) {
    for (const CornerId edge : mesh_.polygons[polygon].corners) mend_seam(polygon, edge);
  }

  changed.clear();
  for (auto& [polygon, draft] : drafts_) {
    if (!draft.stale) continue;
    changed.push_back(polygon);
    lift(polygon, draft.patch);
  }
  for (const PolygonId polygon : changed) {
    Patch& patch = drafts_[polygon].patch;
    if (patch.replaces()) {
      lay_pieces(state_, polygon, patch, memory_);
      for (const PolygonId piece : patch.pieces) islands_.fresh.push_back(piece);
    } else {
      restore(polygon);
    }
  }
  for (const PolygonId polygon : changed) {
    for (const CornerId edge : mesh_.polygons[polygon].corners) {
      const Corner& corner = mesh_.corners[edge];
      if (!corner.neighbour.valid()) continue;
      join(polygon, edge);
      if (!std::binary_search(changed.begin(), changed.end(), corner.neighbour)) {
        join(corner.neighbour, corner.twin);
      }
    }
  }
  commit();
  mend_islands(before_, state_, islands_, memory_);
  return changed;
}

Patcher::Draft& Patcher::draft_of(PolygonId polygon) {
  const auto [place, is_new] = drafts_.try_emplace(polygon);
  if (is_new) {
    if (const Patch* patch = state_.patches.find(polygon.value)) place->second.patch = *patch;
  }
  return place->second;
}

// Its old pieces let go of their area types at once, to make room for those of later edits.
Patcher::Draft& Patcher::draft_to_recut(PolygonId polygon) {
  Draft& draft = draft_of(polygon);
  if (const auto cut = std::exchange(draft.patch.cut, nullptr)) {
    for (const Piece& piece : cut->pieces) state_.areas.release(piece.area);
    draft.stale = true;
  }
  return draft;
}

void Patcher::recut(PolygonId polygon, Draft& draft, const ConvexStages& stages,
                    StageContext& context) {
  if (draft.patch.footprints.empty()) return;
  budget_.spend(steps_for_a_polygon);
  context.begin();
  std::optional<Cut> cut =
      cut_polygon({mesh_, polygon, state_.original->precision}, draft.patch.footprints,
                  {stages, state_.areas, budget_, context}, state_.warnings);
  if (cut) {
    for (const Piece& piece : cut->pieces) state_.areas.hold(piece.area);
    draft.patch.cut = std::make_shared<const Cut>(std::move(*cut));
    draft.stale = true;
  }
  state_.areas.sweep();
}

const Patch* Patcher::patch_of(PolygonId polygon) const {
  const auto draft = drafts_.find(polygon);
  return draft != drafts_.end() ? &draft->second.patch : state_.patches.find(polygon.value);
}

// An edge gets a vertex wherever either side has cut it. So the two need not agree, and there is
// still no T-junction.
void Patcher::mend_seam(PolygonId polygon, CornerId edge) {
  const auto [start, end, neighbour, twin] = mesh_.corners[edge];
  Patch& patch = drafts_[polygon].patch;
  stations_.clear();
  list_stations(&patch, edge, mesh_.polygons[polygon].corners.size(), stations_);
  if (neighbour.valid()) {
    list_stations(patch_of(neighbour), twin, mesh_.polygons[neighbour].corners.size(), stations_);
  }
  if (stations_.empty() && patch.seams.empty()) return;
  std::sort(stations_.begin(), stations_.end());
  stations_.erase(std::unique(stations_.begin(), stations_.end()), stations_.end());

  const std::span<const SeamVertex> old = seam_on(patch, edge);
  const auto is_at = [](const SeamVertex& seam, Station station) {
    return seam.station == station;
  };
  if (std::equal(old.begin(), old.end(), stations_.begin(), stations_.end(), is_at)) return;
  if (!old.empty()) state_.vertices.pool.give_back({old.front().vertex, old.back().vertex + 1});

  const IdRange<VertexId> vertices = state_.vertices.take(stations_.size());
  const Ruler ruler = ruler_of(mesh_, edge, state_.original->precision);
  for (std::uint32_t i = 0; i < stations_.size(); ++i) {
    Vec3 position = ruler.at(stations_[i]);
    position.y = state_.original->index.height(std::min(polygon, neighbour), position);
    state_.vertices.write(vertices.first + i) = position;
  }
  replace_seam(patch, edge, stations_, vertices);
  if (!neighbour.valid()) return;
  Draft& across = draft_of(neighbour);
  across.stale = true;
  replace_seam(across.patch, twin, stations_, vertices);
}

// Takes what stands for an original polygon out of the tables.
void Patcher::lift(PolygonId polygon, Patch& patch) {
  for (const PolygonId piece : state_.pieces(polygon)) {
    islands_.lifted.push_back(piece);
    state_.lineages.write(piece).island = {};
    state_.polygons.write(piece) = {};
  }
  state_.polygons.pool.give_back(std::exchange(patch.pieces, {}));
  state_.corners.pool.give_back(std::exchange(patch.corners, {}));
  state_.vertices.pool.give_back(std::exchange(patch.inner_vertices, {}));
  patch.rim.clear();
}

// Its corners are mended when they are joined.
void Patcher::restore(PolygonId polygon) {
  state_.polygons.write(polygon) = mesh_.polygons[polygon];
  islands_.fresh.push_back(polygon);
}

// Points all that runs along one side of an original portal at what lies across it.
void Patcher::join(PolygonId polygon, CornerId edge) {
  const Corner& portal = mesh_.corners[edge];
  const Patch* across = patch_of(portal.neighbour);
  for_each_along(patch_of(polygon), polygon, edge, [&](CornerId corner, PolygonId piece) {
    const Corner before = state_.corners[corner];
    Corner joined{before.vertex, before.next_vertex};
    for_each_along(across, portal.neighbour, portal.twin, [&](CornerId twin, PolygonId neighbour) {
      if (state_.corners[twin].vertex != before.next_vertex) return;
      joined.neighbour = neighbour;
      joined.twin = twin;
    });
    if (!SameItem()(before, joined)) state_.corners.write(corner) = joined;
  });
}

void Patcher::commit() {
  std::vector<PolygonId>& replaced = state_.replaced;
  for (auto& [polygon, draft] : drafts_) {
    const auto place = std::lower_bound(replaced.begin(), replaced.end(), polygon);
    const bool was_replaced = place != replaced.end() && *place == polygon;
    const bool is_replaced = draft.patch.replaces();
    if (is_replaced && !was_replaced) replaced.insert(place, polygon);
    if (was_replaced && !is_replaced) replaced.erase(place);

    const bool is_needed = is_replaced || !draft.patch.footprints.empty();
    state_.patches.set(polygon.value,
                       is_needed ? std::make_shared<Patch>(std::move(draft.patch)) : nullptr);
  }
}

}  // namespace navkiln::carving
