#include "piece_layer.hpp"

#include <algorithm>

#include "sector_laying.hpp"

namespace navkiln::carving {
namespace {

// Calls `visit(edge)` for each edge along a seam of an original polygon that is not replaced.
template <class Visit>
void for_each_own_edge(const MeshView& mesh, PolygonId polygon, const Visit& visit) {
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    visit(RimEdge{Seam::along(mesh, edge), edge, polygon});
  }
}

}  // namespace

PieceLayer::PieceLayer(VersionState& state, PatchDrafts& drafts, IslandChange& islands,
                       Memory* memory)
    : state_(state),
      mesh_(state.ground().mesh()),
      drafts_(drafts),
      memory_(memory),
      work_(memory),
      bared_(memory),
      islands_(islands) {
  bared_.reserve(64);
}

void PieceLayer::lift(PolygonId polygon, Sector& leaf) {
  Work& work = work_in(polygon);
  const LaidPieces laid = std::exchange(leaf.laid, {});
  for (const RimEdge& edge : laid.rim) unlink(edge.corner);
  for (const PolygonId piece : laid.polygons) islands_.take_out(state_, piece);
  work.free.insert(work.free.end(), laid.polygons.begin(), laid.polygons.end());
  state_.corners.pool.give_back(laid.corners);
  state_.vertices.pool.give_back(laid.inner_vertices);
}

void PieceLayer::renew(PolygonId polygon, Sector& leaf) {
  if (std::exchange(leaf.is_renewed, true)) return;
  lift(polygon, leaf);
  work_in(polygon).leaves.push_back(&leaf);
}

Array<PolygonId> PieceLayer::finish() {
  for (auto& [polygon, work] : work_) make_room(polygon, work);
  for (const auto& [piece, edge] : bared_) {
    if (state_.polygons[piece].corners.empty()) continue;
    Corner& corner = state_.corners.write(edge);
    corner = {corner.vertex, corner.next_vertex};
  }

  Array<PolygonId> changed(memory_);
  changed.reserve(work_.size());
  for (auto& [polygon, work] : work_) {
    lay(polygon, work);
    changed.push_back(polygon);
  }
  for (const auto& [original, work] : work_) {
    const PolygonId polygon = original;
    const auto join_it = [&](const RimEdge& edge) { join(polygon, edge); };
    if (!drafts_.of(polygon).replaces()) for_each_own_edge(mesh_, polygon, join_it);
    for (Sector* leaf : work.leaves) {
      std::ranges::for_each(leaf->laid.rim, join_it);
      leaf->is_renewed = false;
    }
  }
  return changed;
}

// The first work in an original polygon lifts that itself, if it is still there.
PieceLayer::Work& PieceLayer::work_in(PolygonId polygon) {
  const auto [place, is_new] =
      work_.try_emplace(polygon, Work{Array<Sector*>(memory_), Array<PolygonId>(memory_)});
  if (is_new && !state_.polygons[polygon].corners.empty()) {
    for (const CornerId edge : mesh_.polygons[polygon].corners) unlink(edge);
    islands_.take_out(state_, polygon);
  }
  return place->second;
}

// It is put off, so that no page is copied for the sake of a neighbour that is lifted too.
void PieceLayer::unlink(CornerId edge) {
  const Corner& corner = state_.corners[edge];
  if (corner.twin.valid()) bared_.emplace_back(corner.neighbour, corner.twin);
}

// A polygon's pieces have one run of numbers. If that shrinks, the leaves with the last numbers are
// laid again to fill it. If it outgrows its room, or leaves half of it empty, all are.
void PieceLayer::make_room(PolygonId polygon, Work& work) {
  Patch& patch = drafts_.of(polygon);
  work.count = patch.pieces.size() - work.free.size();
  for (const Sector* leaf : work.leaves) work.count += leaf->cut ? leaf->cut->pieces.size() : 1;

  const std::uint32_t room = patch.room.size();
  if (!patch.root.is_divided() || work.count > room || 2 * work.count < room) {
    patch.root.change_each_leaf(everywhere, [&](Sector& leaf) { renew(polygon, leaf); });
    state_.polygons.pool.give_back(std::exchange(patch.room, {}));
    patch.pieces = {};
    work.free.clear();
    return;
  }
  const PolygonId last = patch.pieces.first + work.count;
  for (PolygonId piece = last; piece < patch.pieces.last; ++piece.value) {
    if (!state_.polygons[piece].corners.empty()) renew_owner(polygon, piece);
  }
  std::erase_if(work.free, [&](PolygonId piece) { return piece >= last; });
}

void PieceLayer::renew_owner(PolygonId polygon, PolygonId piece) {
  const Vec3 corner = state_.vertices[state_.corners[state_.polygons[piece].corners.first].vertex];
  drafts_.of(polygon).root.change_each_leaf(state_.spot_at(corner), [&](Sector& leaf) {
    if (std::ranges::count(leaf.laid.polygons, piece) > 0) renew(polygon, leaf);
  });
}

void PieceLayer::lay(PolygonId polygon, Work& work) {
  Patch& patch = drafts_.of(polygon);
  if (!patch.replaces()) return restore(polygon);
  if (patch.room.empty()) {
    const std::uint32_t spare = patch.root.is_divided() ? work.count / 4 : 0;
    patch.room = state_.polygons.take(work.count + spare);
    patch.pieces = {patch.room.first, patch.room.first};
    state_.lineages.grow_to(state_.polygons.size());
  }
  const PolygonId last = patch.pieces.first + work.count;
  for (PolygonId piece = patch.pieces.last; piece < last; ++piece.value) work.free.push_back(piece);
  patch.pieces.last = last;

  std::span<const PolygonId> free = work.free;
  for (Sector* leaf : work.leaves) {
    leaf->laid = lay_sector(state_, {polygon, patch, *leaf}, free, memory_);
    free = free.subspan(leaf->laid.polygons.size());
  }
  islands_.fresh.insert(islands_.fresh.end(), work.free.begin(), work.free.end());
}

void PieceLayer::restore(PolygonId polygon) {
  state_.polygons.write(polygon) = mesh_.polygons[polygon];
  for (const CornerId edge : mesh_.polygons[polygon].corners) {
    const Corner& corner = state_.corners[edge];
    if (corner.twin.valid()) state_.corners.write(edge) = {corner.vertex, corner.next_vertex};
  }
  islands_.fresh.push_back(polygon);
}

// Makes a portal of an edge, if one across its seam has the same two vertices.
void PieceLayer::join(PolygonId polygon, const RimEdge& edge) {
  const Corner own = state_.corners[edge.corner];
  const PolygonId across = edge.seam.across(mesh_, polygon);
  if (own.twin.valid() || !across.valid()) return;
  const auto try_twin = [&](const RimEdge& twin) {
    if (twin.seam != edge.seam) return;
    const Corner& other = state_.corners[twin.corner];
    if (other.vertex != own.next_vertex || other.next_vertex != own.vertex) return;
    state_.corners.write(edge.corner) = {own.vertex, own.next_vertex, twin.piece, twin.corner};
    state_.corners.write(twin.corner) = {own.next_vertex, own.vertex, edge.piece, edge.corner};
  };
  const Patch* patch = drafts_.find(across);
  if (patch == nullptr || !patch->replaces()) return for_each_own_edge(mesh_, across, try_twin);
  const Vec3 middle = lerp(state_.vertices[own.vertex], state_.vertices[own.next_vertex], 0.5);
  patch->root.for_each_leaf(state_.spot_at(middle), [&](const Sector& leaf) {
    std::ranges::for_each(leaf.laid.rim, try_twin);
  });
}

}  // namespace navkiln::carving
