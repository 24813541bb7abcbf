#include "new_ground.hpp"

#include <algorithm>

namespace navkiln::astar {
namespace {

constexpr std::size_t most_patches = 32;     // each search looks at all that are open
constexpr std::size_t most_polygons = 8192;  // each update looks at all of them
constexpr double longest_link = 8;           // in agent heights, of those that a patch includes

constexpr std::size_t not_flooded = SIZE_MAX;

}  // namespace

void NewGround::Patch::add_entrance(const Landmarks::Range& entrance) {
  if (!range) range = entrance;
  range->include(entrance);
  is_open = true;
}

NewGround::NewGround(const MeshQueries& version, const Guide& guide, Correspondence& places)
    : version_(version),
      guide_(guide),
      places_(places),
      ranges_(version, guide, places),
      is_empty_(version.laid().empty()) {
  if (is_empty_) return;
  outgrows_guide_ = !guide.landmarks || guide.landmarks->metric() != Metric::ground || !survey();
}

// False if there is too much.
bool NewGround::survey() {
  std::vector<PolygonId> polygons;
  for (const IdRange<PolygonId> tile : version_.laid()) {
    for (const PolygonId uncarved : tile) {
      for (const PolygonId piece : version_.pieces(uncarved)) polygons.push_back(piece);
    }
    if (polygons.size() > most_polygons) return false;
  }

  places_.match(polygons, guide_.common_rates);
  std::erase_if(polygons, [&](PolygonId polygon) { return !holds(polygon); });

  const MeshView& mesh = version_.mesh();
  for (const PolygonId polygon : polygons) {
    if (!ranges_.borrow_for(polygon)) patch_of_[polygon.value] = not_flooded;
    for (const CornerId edge : mesh.polygons[polygon].corners) {
      note_gate({mesh.start(edge), mesh.corners[edge].neighbour});
    }
  }
  for (const PolygonId polygon : polygons) {
    const auto found = patch_of_.find(polygon.value);
    if (found != patch_of_.end() && found->second == not_flooded) flood_patch(polygon);
  }
  for (const PassageId id : mesh.passages.ids()) {
    if (mesh.passages[id].link != nullptr) attach(mesh.passages[id]);
  }
  std::ranges::sort(gate_ranks_);
  gate_ranks_.erase(std::ranges::unique(gate_ranks_).begin(), gate_ranks_.end());
  return open_patches().size() <= most_patches;
}

// Does nothing unless it is on the terrain.
void NewGround::note_gate(const MeshPoint& gate) {
  if (!gate.polygon.valid() || holds(gate.polygon)) return;
  gate_ranks_.push_back(guide_.dead_ends.rank_of(places_.on_terrain(gate).polygon));
}

void NewGround::flood_patch(PolygonId seed) {
  const MeshView& mesh = version_.mesh();
  const std::size_t number = patch_of_[seed.value] = patches_.size();
  Patch& patch = patches_.emplace_back();
  for (std::vector<PolygonId> open{seed}; !open.empty();) {
    const IdRange<CornerId> edges = mesh.polygons[open.back()].corners;
    open.pop_back();
    for (const CornerId edge : edges) {
      patch.box.add(mesh.start(edge));
      const PolygonId next = mesh.corners[edge].neighbour;
      if (!next.valid()) continue;
      if (const auto found = patch_of_.find(next.value); found != patch_of_.end()) {
        if (std::exchange(found->second, number) == not_flooded) open.push_back(next);
        continue;
      }
      for (const double share : {0.0, 0.5, 1.0}) {
        patch.add_entrance(range_of({lerp(mesh.start(edge), mesh.end(edge), share), next}));
      }
    }
  }
}

// A link that a patch includes is an entrance at its other end. So is a longer one, if the patch
// would have no range without it.
void NewGround::attach(const Passage& passage) {
  for (const auto& [end, other] :
       {std::pair(passage.from, passage.to), std::pair(passage.to, passage.from)}) {
    if (!is_in_patch(end.polygon) || patch_of(other.polygon) == patch_of(end.polygon)) continue;
    Patch& patch = patches_[patch_of_[end.polygon.value]];
    patch.is_open = true;
    if (is_in_patch(other.polygon)) continue;
    if (includes(passage) || !patch.range) patch.add_entrance(range_of(other));
    if (!includes(passage)) continue;
    patch.box.add(other.position);
    note_gate(other);
  }
}

const NewGround::Patch* NewGround::patch_of(PolygonId polygon) const {
  if (patch_of_.empty()) return nullptr;
  const auto found = patch_of_.find(polygon.value);
  return found != patch_of_.end() ? &patches_[found->second] : nullptr;
}

std::vector<Spot> NewGround::open_patches() const {
  std::vector<Spot> spots;
  for (const auto& [box, range, is_open] : patches_) {
    if (!is_open) continue;
    spots.push_back({.range = range.value_or(Landmarks::Range::unknown()),
                     .centre = lerp(box.low, box.high, 0.5),
                     .radius = ground_distance(box.low, box.high) / 2});
  }
  return spots;
}

bool NewGround::is_shut_in(PolygonId polygon) const {
  const Patch* patch = patch_of(polygon);
  return patch != nullptr && !patch->is_open;
}

Landmarks::Range NewGround::range_of(const MeshPoint& point) const {
  if (!holds(point.polygon)) return ranges_.own_range_of(point);
  const Patch* patch = patch_of(point.polygon);
  return patch != nullptr ? patch->range.value_or(Landmarks::Range::unknown())
                          : ranges_.range_of(point);
}

// A long link would make the patch so large that the landmarks were of little use.
bool NewGround::includes(const Passage& passage) const {
  const Patch* start = patch_of(passage.from.polygon);
  const Patch* end = patch_of(passage.to.polygon);
  if ((start == nullptr) == (end == nullptr)) return start != nullptr && start == end;
  return ground_distance(passage.from.position, passage.to.position) <=
         longest_link * version_.mesh().original->agent.height;
}

bool NewGround::may_lie_behind(CornerId edge, PolygonId next) const {
  return outgrows_guide_ || holds(next) || !guide_.dead_ends.misleads_all(edge, gate_ranks_);
}

}  // namespace navkiln::astar
