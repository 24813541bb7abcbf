#pragma once

#include <navkiln/kit/search/link_rates.hpp>
#include <span>
#include <utility>
#include <vector>

#include "sharing.hpp"

namespace navkiln {

// Finds the passages of one version that a query needs, so that none has to visit them all. Each
// table is made when it is first asked for.
class LinkIndex {
 public:
  using Entry = std::pair<std::uint32_t, PassageId>;  // by the number of an island or a polygon
  using Entries = std::span<const Entry>;

  explicit LinkIndex(const MeshQueries& mesh) : mesh_(mesh) {}

  [[nodiscard]] const kit::LinkRates& rates() const;

  [[nodiscard]] Entries starting_on(IslandId island) const;
  [[nodiscard]] Entries landing_in(PolygonId polygon) const;

  // Those whose other end is on another island.
  [[nodiscard]] Entries leaving(IslandId island) const;
  [[nodiscard]] Entries entering(IslandId island) const;

 private:
  using Sorted = Lazy<std::vector<Entry>>;

  template <class KeyOf>
  Entries look_up(const Sorted& table, std::uint32_t key, const KeyOf& key_of) const;
  [[nodiscard]] IslandId island_unless_shared(const MeshPoint& end, const MeshPoint& other) const;

  const MeshQueries& mesh_;
  Lazy<kit::LinkRates> rates_;
  Sorted starting_;
  Sorted landing_;
  Sorted leaving_;
  Sorted entering_;
};

}  // namespace navkiln
