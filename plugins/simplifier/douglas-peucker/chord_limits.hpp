#pragma once

#include <vector>

#include "chains.hpp"

namespace navkiln::chains {

// When one straight edge may stand for a chain. A border between regions of one area type always
// may.
struct ChordLimits {
  double max_error = 0;    // cells
  double max_outward = 0;  // cells; 0 for a plugin that leaves this parameter out
  double max_inward = 0;   // cells
  double max_edge = 0;     // level units, and cells in the result of `on`

  static std::vector<Parameter> schema();
  explicit ChordLimits(const Parameters& parameters);

  // Where erosion has left no margin, walls do not move outward at all. Exact walls do not move.
  [[nodiscard]] ChordLimits on(const SimplifyRequest& request) const;

  // The point that is most out of tolerance, or the middle of an overlong wall. 0 if the chord will
  // do.
  [[nodiscard]] std::size_t split_point(const Chain& chain) const;
  [[nodiscard]] bool allow_chord(const Chain& chain) const { return split_point(chain) == 0; }
};

}  // namespace navkiln::chains
