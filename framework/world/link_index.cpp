#include "link_index.hpp"

#include <algorithm>

namespace navkiln {

// `key_of` gives a passage's island or polygon, or none to leave it out.
template <class KeyOf>
LinkIndex::Entries LinkIndex::look_up(const Sorted& table, std::uint32_t key,
                                      const KeyOf& key_of) const {
  const auto& passages = mesh_.mesh().passages;
  if (passages.empty()) return {};
  const std::vector<Entry>& all = table.get([&] {
    std::vector<Entry> entries;
    for (const PassageId id : passages.ids()) {
      if (passages[id].link == nullptr) continue;
      if (const auto own = key_of(passages[id]); own.valid()) entries.emplace_back(own.value, id);
    }
    std::ranges::sort(entries);
    return entries;
  });
  return std::ranges::equal_range(all, key, {}, &Entry::first);
}

const kit::LinkRates& LinkIndex::rates() const {
  return rates_.get([&] { return kit::LinkRates(mesh_.mesh()); });
}

LinkIndex::Entries LinkIndex::starting_on(IslandId island) const {
  return look_up(starting_, island.value,
                 [&](const Passage& passage) { return mesh_.island(passage.from.polygon); });
}

LinkIndex::Entries LinkIndex::landing_in(PolygonId polygon) const {
  return look_up(landing_, polygon.value,
                 [](const Passage& passage) { return passage.to.polygon; });
}

LinkIndex::Entries LinkIndex::leaving(IslandId island) const {
  return look_up(leaving_, island.value, [&](const Passage& passage) {
    return island_unless_shared(passage.from, passage.to);
  });
}

LinkIndex::Entries LinkIndex::entering(IslandId island) const {
  return look_up(entering_, island.value, [&](const Passage& passage) {
    return island_unless_shared(passage.to, passage.from);
  });
}

IslandId LinkIndex::island_unless_shared(const MeshPoint& end, const MeshPoint& other) const {
  const IslandId island = mesh_.island(end.polygon);
  return island == mesh_.island(other.polygon) ? IslandId() : island;
}

}  // namespace navkiln
