#include "seam_mending.hpp"

#include <algorithm>
#include <tuple>

namespace navkiln::carving {

SeamMender::SeamMender(VersionState& state, PatchDrafts& drafts, PieceLayer& layer, Memory* memory)
    : state_(state), drafts_(drafts), layer_(layer), uses_(memory), updates_(memory) {
  uses_.reserve(32);
  updates_.reserve(32);
}

void SeamMender::count(PolygonId polygon, const Cut& cut, int difference) {
  for (const auto& [position, vertex, place] : cut.points) {
    if (!place.seam.valid()) continue;
    uses_.push_back(
        {place.seam.owner(state_.ground().mesh(), polygon), place, position, difference});
  }
}

void SeamMender::finish() {
  const auto key = [](const Use& use) { return std::tie(use.polygon, use.place); };
  std::ranges::stable_sort(uses_, {}, key);
  for (auto next = uses_.begin(); next != uses_.end();) {
    Use sum = *next;
    while (++next != uses_.end() && key(*next) == key(sum)) sum.difference += next->difference;
    if (sum.difference != 0) mend(sum);
  }
  merge_updates();
}

void SeamMender::mend(const Use& use) {
  const SeamVertex* old = drafts_.of(use.polygon).find(use.place);
  SeamVertex now = old != nullptr ? *old : SeamVertex{use.place, state_.vertices.take(1).first};
  now.users += use.difference;
  if (old == nullptr) {
    const double height = state_.ground().height(use.polygon, use.position);
    state_.vertices.write(now.vertex) = {use.position.x, height, use.position.z};
  }
  if (now.users == 0) state_.vertices.pool.give_back(now.vertex);

  const auto passes_it = [&](const Perimeter::Side& side) { return side.passes(use.place); };
  const auto update = [&](PolygonId polygon) {
    updates_.push_back({polygon, now});
    if (old != nullptr && now.users > 0) return;
    drafts_.of(polygon).root.change_each_leaf(state_.spot_at(use.position), [&](Sector& leaf) {
      if (std::ranges::any_of(leaf.perimeter().sides, passes_it)) layer_.renew(polygon, leaf);
    });
  };
  update(use.polygon);
  const PolygonId across = use.place.seam.across(state_.ground().mesh(), use.polygon);
  if (across.valid() && across != use.polygon) update(across);
}

// In one pass over each patch's vertices, however long the list of edits was.
void SeamMender::merge_updates() {
  std::ranges::stable_sort(updates_, {}, [](const Update& update) {
    return std::tie(update.polygon, update.vertex.place);
  });
  for (auto first = updates_.begin(); first != updates_.end();) {
    const auto last = std::ranges::upper_bound(updates_, first->polygon, {}, &Update::polygon);
    std::vector<SeamVertex>& vertices = drafts_.of(first->polygon).seam_vertices;
    std::vector<SeamVertex> merged;
    merged.reserve(vertices.size() + (last - first));
    auto kept = vertices.begin();
    for (; first != last; ++first) {
      const SeamVertex& now = first->vertex;
      const auto next =
          std::ranges::lower_bound(kept, vertices.end(), now.place, {}, &SeamVertex::place);
      merged.insert(merged.end(), kept, next);
      kept = next != vertices.end() && next->place == now.place ? next + 1 : next;
      if (now.users > 0) merged.push_back(now);
    }
    merged.insert(merged.end(), kept, vertices.end());
    vertices = std::move(merged);
  }
}

}  // namespace navkiln::carving
