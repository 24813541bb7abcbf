#include "patch_drafts.hpp"

#include <algorithm>

namespace navkiln::carving {

Patch& PatchDrafts::of(PolygonId polygon) {
  const auto place = drafts_.lower_bound(polygon);
  if (place != drafts_.end() && place->first == polygon) return place->second;
  if (const Patch* patch = state_.patches.find(polygon.value)) {
    return drafts_.emplace_hint(place, polygon, *patch)->second;
  }
  Patch whole{Sector(Perimeter(state_.ground().mesh(), polygon))};
  return drafts_.emplace_hint(place, polygon, std::move(whole))->second;
}

const Patch* PatchDrafts::find(PolygonId polygon) const {
  const auto draft = drafts_.find(polygon);
  return draft != drafts_.end() ? &draft->second : state_.patches.find(polygon.value);
}

void PatchDrafts::commit() {
  std::vector<PolygonId>& replaced = state_.replaced;
  for (auto& [polygon, patch] : drafts_) {
    const auto place = std::lower_bound(replaced.begin(), replaced.end(), polygon);
    const bool was_replaced = place != replaced.end() && *place == polygon;
    const bool is_replaced = patch.replaces();
    if (is_replaced && !was_replaced) replaced.insert(place, polygon);
    if (was_replaced && !is_replaced) replaced.erase(place);

    const bool is_needed = is_replaced || !patch.root.footprints.empty();
    state_.patches.set(polygon.value,
                       is_needed ? std::make_shared<Patch>(std::move(patch)) : nullptr);
  }
}

}  // namespace navkiln::carving
