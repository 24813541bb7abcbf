#pragma once

#include <cstdint>

#include "cut_surface.hpp"

namespace navkiln::ratio_split {

// Distances along the rings of a surface that is being cut. Each ring keeps its borders' lengths in
// a Fenwick tree, so a cut costs time only for the smaller of the rings that it leaves.
class RingRuler {
 public:
  RingRuler(const Triangulation& triangles, const CutSurface& surface, Memory* memory);

  // Measures the ring of a border, for the first time or anew.
  void measure(EdgeId border);

  // Follows a cut that has split a ring. Returns its side in the ring with fewer borders.
  EdgeId split(EdgeId cut);

  [[nodiscard]] bool is_measured(EdgeId border) const { return places_[border].ring.valid(); }
  [[nodiscard]] bool share_a_ring(EdgeId border, EdgeId other) const {
    return places_[border].ring == places_[other].ring;
  }

  // The shorter way round between the starts of two borders of one ring.
  [[nodiscard]] double between(EdgeId border, EdgeId other) const;

 private:
  using TreeId = Id<struct TreeTag>;
  struct Tree {
    std::size_t first = 0;  // in `sums_`
    std::uint32_t size = 0;
    double perimeter = 0;
  };
  struct Place {
    TreeId ring;
    std::uint32_t slot = 0;
  };

  void add(Place place, double length);
  [[nodiscard]] double length_before(Place place) const;

  const Triangulation& triangles_;
  const CutSurface& surface_;
  Table<EdgeId, Place> places_;
  Table<TreeId, Tree> trees_;
  Array<double> sums_;
};

}  // namespace navkiln::ratio_split
