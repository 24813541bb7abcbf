#pragma once

#include <navkiln/open_field.hpp>

#include "body.hpp"
#include "squares.hpp"

namespace navkiln::walls {

inline bool lacks_a_link(const OpenField& field, FloorId floor) {
  const auto& beside = field.neighbours[floor];
  return std::min({beside[0].value, beside[1].value, beside[2].value, beside[3].value}) == 0;
}

// The heights at which there are floors near each place, as the bits of a word. Most of a level's
// triangles are far from any floor, and this turns them away in a few instructions.
class FloorHeights {
 public:
  struct Bits {
    std::uint64_t any = 0;
    std::uint64_t rim = 0;  // floors that lack a link, or have a low ceiling
  };

  FloorHeights(const Tile& tile, const OpenField& field, const Body& body, Memory* memory);

  // Of the floors within two radii of a box, and some more.
  [[nodiscard]] Bits near(const Bounds& box) const;

  // The bits that floors between two heights have. Far-apart heights share them.
  [[nodiscard]] std::uint64_t between(double low, double high) const;

 private:
  void spread_to_neighbours(Memory* memory);

  int shift_;  // from height steps to bits
  Squares squares_;
  Array<Bits> bits_;
};

}  // namespace navkiln::walls
