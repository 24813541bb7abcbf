#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "borrowed_ranges.hpp"
#include "spot.hpp"

namespace navkiln::astar {

// The polygons of laid tiles that the terrain lacks. Where the landmarks do not hold in them, as on
// a new bridge or where a wall has gone, they make patches. The landmarks still bound each stretch
// of a way between two patches.
class NewGround {
 public:
  // All must outlive it. It has `places` match the laid polygons that are not new.
  NewGround(const MeshQueries& version, const Guide& guide, Correspondence& places);

  [[nodiscard]] bool empty() const { return is_empty_; }
  [[nodiscard]] bool holds(PolygonId polygon) const { return !empty() && places_.is_new(polygon); }

  // Whether there is so much of it, or so little else, that the guide is of no use.
  [[nodiscard]] bool outgrows_guide() const { return outgrows_guide_; }

  // The patches that a way can enter. Each has the range of its entrances.
  [[nodiscard]] std::vector<Spot> open_patches() const;

  [[nodiscard]] bool is_in_patch(PolygonId polygon) const { return patch_of(polygon) != nullptr; }

  // Whether it is in a patch that no edge and no link leaves, such as the top of a crate.
  [[nodiscard]] bool is_shut_in(PolygonId polygon) const;

  // Of any point of the version. One in a patch has that of the patch.
  [[nodiscard]] Landmarks::Range range_of(const MeshPoint& point) const;

  // Whether it counts as a part of a patch.
  [[nodiscard]] bool includes(const Passage& passage) const;

  // Whether some may lie behind an edge of the terrain, which now leads into that polygon.
  [[nodiscard]] bool may_lie_behind(CornerId edge, PolygonId next) const;

 private:
  struct Patch {
    Bounds box;
    std::optional<Landmarks::Range> range;
    bool is_open = false;

    void add_entrance(const Landmarks::Range& entrance);
  };

  [[nodiscard]] bool survey();
  void note_gate(const MeshPoint& gate);
  void flood_patch(PolygonId seed);
  void attach(const Passage& passage);
  [[nodiscard]] const Patch* patch_of(PolygonId polygon) const;

  const MeshQueries& version_;
  const Guide& guide_;
  Correspondence& places_;
  BorrowedRanges ranges_;
  bool is_empty_;
  bool outgrows_guide_ = false;
  std::vector<Patch> patches_;
  std::unordered_map<std::uint32_t, std::size_t> patch_of_;  // by polygon
  std::vector<std::uint32_t> gate_ranks_;  // of the terrain's polygons that lead to it, in order
};

}  // namespace navkiln::astar
