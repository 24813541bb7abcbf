#include "mesh_version.hpp"

#include <algorithm>

#include "link_attacher.hpp"
#include "way_out.hpp"

namespace navkiln {

MeshVersion::MeshVersion(std::unique_ptr<const carving::VersionState> state)
    : MeshLookup(state->ground().index()), state_(std::move(state)) {
  show(state_->view());
}

MeshVersion::~MeshVersion() = default;

std::span<const PolygonId> MeshVersion::replaced() const { return state_->replaced; }
IdRange<PolygonId> MeshVersion::pieces(PolygonId original) const {
  return state_->pieces(original);
}
PolygonId MeshVersion::origin(PolygonId polygon) const { return state_->lineages[polygon].origin; }
IslandId MeshVersion::island(PolygonId polygon) const { return state_->lineages[polygon].island; }
std::span<const IdRange<PolygonId>> MeshVersion::laid() const { return state_->ground().laid(); }
bool MeshVersion::has_swapped_links() const { return state_->swapped_links != nullptr; }
std::uint32_t MeshVersion::island_limit() const { return state_->islands.limit(); }
const std::vector<std::string>& MeshVersion::warnings() const { return state_->warnings; }

std::optional<SnappedPoint> MeshVersion::snap(Vec3 point, const SnapRules& rules) const {
  const auto home = state_->ground().nearest_where(point, rules.snap, {.downward = rules.downward});
  return home ? settle(point, *home, rules) : std::nullopt;
}

bool MeshVersion::lies_in(const MeshPoint& place) const {
  const auto& [point, polygon] = place;
  const MeshLookup& owner = state_->ground().has(polygon) ? state_->ground() : *this;
  return owner.has(polygon) && owner.covers(polygon, point) &&
         std::abs(height(polygon, point) - point.y) <= seam_height();
}

// The polygon is trusted only if the point lies on it, since numbers are used again.
std::optional<SnappedPoint> MeshVersion::resume(const MeshPoint& place,
                                                const SnapRules& rules) const {
  const auto& [point, polygon] = place;
  if (!lies_in(place)) return snap(point, rules);
  if (!mesh().is_gap(polygon) && rules.costs.allows(mesh().polygons[polygon].area)) {
    return SnappedPoint{place, true};
  }
  std::optional<SnappedPoint> snapped = settle(point, {point, origin(polygon)}, rules);
  if (snapped) snapped->keeps_side = true;
  return snapped;
}

// `home` is on the ground.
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

const MeshLookup& MeshVersion::ground() const { return state_->ground(); }

std::vector<Area> MeshVersion::ground_areas() const {
  const carving::AreaCounts& counts =
      state_->tiled ? state_->tiled->tables().area_counts : state_->original->area_counts;
  std::vector<Area> areas;
  for (std::size_t area = 0; area < mesh().area_names.size(); ++area) {
    if (counts[area] > 0) areas.push_back(static_cast<Area>(area));
  }
  return areas;
}

const std::vector<Link>& MeshVersion::baked_links() const { return state_->baked_links(); }
Snap MeshVersion::link_snap() const { return state_->original->index.link_snap(); }

std::optional<std::string> MeshVersion::link_warning(const std::string& name) const {
  const carving::Entry* entry = state_->entries.find(name);
  const Link* link = entry != nullptr ? std::get_if<Link>(&entry->edit) : nullptr;
  if (link == nullptr || !link->is_for(mesh().original->agent.name)) return std::nullopt;
  return carving::link_warning(*state_, *entry);
}

Bounds MeshVersion::bounds_of(const std::string& name) const {
  const carving::Entry* entry = state_->entries.find(name);
  return entry != nullptr ? entry->bounds() : Bounds();
}

std::vector<std::uint64_t> MeshVersion::serials_of_shapes(const Bounds& region) const {
  std::vector<std::uint64_t> serials;
  const auto add = [&](const carving::Entry& entry) { serials.push_back(entry.serial); };
  state_->obstacles.for_each_touching(region, add);
  state_->marks.for_each_touching(region, add);
  std::ranges::sort(serials);
  return serials;
}

std::vector<Edit> MeshVersion::edits() const {
  std::vector<Edit> edits;
  for (const carving::Entry* entry : state_->entries_in_order()) {
    const bool removes_nothing = std::holds_alternative<Removal>(entry->edit) &&
                                 state_->baked.find(entry->name()) == nullptr;
    if (!entry->baked && !removes_nothing) edits.push_back(entry->edit);
  }
  return edits;
}

}  // namespace navkiln
