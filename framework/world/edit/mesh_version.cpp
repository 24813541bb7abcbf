#include "mesh_version.hpp"

#include "way_out.hpp"

namespace navkiln {

MeshVersion::MeshVersion(std::unique_ptr<const carving::VersionState> state)
    : MeshLookup(&state->original->index.tree(), &state->original->index.walls(),
                 state->original->index.epsilon()),
      state_(std::move(state)) {
  show(state_->view());
}

MeshVersion::~MeshVersion() = default;

std::span<const PolygonId> MeshVersion::replaced() const { return state_->replaced; }
IdRange<PolygonId> MeshVersion::pieces(PolygonId original) const {
  return state_->pieces(original);
}
PolygonId MeshVersion::origin(PolygonId polygon) const { return state_->lineages[polygon].origin; }
IslandId MeshVersion::island(PolygonId polygon) const { return state_->lineages[polygon].island; }
std::uint32_t MeshVersion::island_limit() const { return state_->islands.limit(); }
const std::vector<std::string>& MeshVersion::warnings() const { return state_->warnings; }

std::optional<SnappedPoint> MeshVersion::snap(Vec3 point, const SnapRules& rules) const {
  const auto home =
      state_->original->index.nearest_where(point, rules.snap, {.downward = rules.downward});
  return home ? settle(point, *home, rules) : std::nullopt;
}

// The polygon is trusted only if the point lies on it, since numbers are used again.
std::optional<SnappedPoint> MeshVersion::resume(const MeshPoint& place,
                                                const SnapRules& rules) const {
  const auto& [point, polygon] = place;
  const MeshIndex& original = state_->original->index;
  const bool is_original = original.mesh().polygons.holds(polygon);
  const MeshLookup& owner = is_original ? static_cast<const MeshLookup&>(original) : *this;
  const bool is_true = owner.mesh().polygons.holds(polygon) && !owner.mesh().is_gap(polygon) &&
                       owner.covers(polygon, point) &&
                       std::abs(height(polygon, point) - point.y) <= seam_height();
  if (!is_true) return snap(point, rules);
  if (!mesh().is_gap(polygon) && rules.costs.allows(mesh().polygons[polygon].area)) {
    return SnappedPoint{place, true};
  }
  std::optional<SnappedPoint> snapped =
      settle(point, {point, is_original ? polygon : origin(polygon)}, rules);
  if (snapped) snapped->keeps_side = true;
  return snapped;
}

// `home` is on the unedited mesh.
std::optional<SnappedPoint> MeshVersion::settle(Vec3 point, const MeshPoint& home,
                                                const SnapRules& rules) const {
  PolygonId under;
  state_->for_each_piece(home.polygon, state_->spot_at(home.position), [&](PolygonId piece) {
    if (under.valid() || !rules.costs.allows(mesh().polygons[piece].area)) return;
    if (piece == home.polygon || covers(piece, home.position)) under = piece;
  });
  if (under.valid()) return SnappedPoint{{home.position, under}};
  // On a border or a pinch vertex, the same place may be in another polygon that is allowed.
  if (const auto same = nearest(home.position, {0, seam_height()}, &rules.costs))
    return SnappedPoint{*same};
  const auto exit = carving::find_way_out(*state_, point, home, rules);
  return exit ? std::optional(SnappedPoint{*exit, true}) : std::nullopt;
}

std::vector<Edit> MeshVersion::edits() const {
  std::vector<Edit> edits;
  for (const carving::Entry* entry : state_->entries_in_order()) {
    if (!entry->baked) edits.push_back(entry->edit);
  }
  return edits;
}

}  // namespace navkiln
