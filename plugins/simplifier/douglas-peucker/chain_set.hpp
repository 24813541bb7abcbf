#pragma once

#include "chains.hpp"

namespace navkiln::chains {

// The chains of a tile's outlines, with the choice of points that has been made so far.
class ChainSet {
 public:
  struct Entry {
    ChainKind kind = ChainKind::walls;
    RegionId left;
    RegionId right;
    std::size_t first = 0;
    std::size_t size = 0;
  };

  ChainSet(const Outlines& outlines, Memory* memory);

  [[nodiscard]] const Array<Entry>& entries() const { return entries_; }
  [[nodiscard]] Chain chain(const Entry& entry) {
    return {entry.kind, std::span(points_).subspan(entry.first, entry.size),
            std::span(keep_).subspan(entry.first, entry.size)};
  }

  // The outlines with only the points that are kept.
  [[nodiscard]] Outlines simplified(Memory* memory) const;

 private:
  void find_fixed_vertices(Memory* memory);
  void anchor(IdRange<CornerId> ring);
  void add_chains(IdRange<CornerId> ring, RegionId region, const Table<RegionId, Area>& areas);

  const Outlines& outlines_;
  Table<VertexId, std::uint8_t> fixed_;
  Array<Entry> entries_;
  Array<VertexId> vertices_;  // these three run through all chains
  Array<Vec3> points_;
  Array<std::uint8_t> keep_;
};

}  // namespace navkiln::chains
