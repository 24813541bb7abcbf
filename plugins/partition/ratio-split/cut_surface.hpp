#pragma once

#include <navkiln/kit/geometry/triangulation.hpp>
#include <utility>

namespace navkiln::ratio_split {

using kit::EdgeId;
using kit::Triangulation;

// A triangulated surface that is being cut along inner edges. A border is an edge of the first
// rings or one side of a cut. Borders form rings, and each starts at a corner of its piece.
class CutSurface {
 public:
  CutSurface(const Triangulation& triangles, Memory* memory)
      : triangles_(triangles), corner_of_(triangles.edges.size(), memory) {
    for (const EdgeId edge : triangles.edges.ids()) {
      if (!twin(edge).valid()) corner_of_[edge] = edge;
    }
    for (const EdgeId edge : triangles.edges.ids()) {
      if (!twin(edge).valid()) claim_fan(edge);
    }
  }

  [[nodiscard]] EdgeId twin(EdgeId edge) const { return triangles_.edges[edge].twin; }
  [[nodiscard]] bool is_border(EdgeId edge) const { return corner_of_[edge] == edge; }

  // The borders that start at the corners which an edge leaves and reaches.
  [[nodiscard]] EdgeId corner_of(EdgeId edge) const { return corner_of_[edge]; }
  [[nodiscard]] EdgeId corner_after(EdgeId edge) const {
    return corner_of_[Triangulation::after(edge)];
  }

  // Visits the uncut edges that leave a border's corner, counter-clockwise. Returns the border that
  // ends at that corner.
  template <class Visit>
  EdgeId for_each_in_fan(EdgeId border, Visit visit) const {
    EdgeId arriving = Triangulation::before(border);
    for (; !is_border(arriving); arriving = Triangulation::before(twin(arriving))) {
      visit(twin(arriving));
    }
    return arriving;
  }
  [[nodiscard]] EdgeId border_before(EdgeId border) const {
    return for_each_in_fan(border, [](EdgeId /*edge*/) {});
  }

  template <class Visit>
  void for_each_in_ring(EdgeId first, Visit visit) const {
    EdgeId border = first;
    do {
      visit(border);
      border = corner_after(border);
    } while (border != first);
  }

  void cut(EdgeId edge) {
    corner_of_[edge] = edge;
    corner_of_[twin(edge)] = twin(edge);
    claim_fan(edge);
    claim_fan(twin(edge));
  }

 private:
  void claim_fan(EdgeId border) {
    for_each_in_fan(border, [&](EdgeId edge) { corner_of_[edge] = border; });
  }

  const Triangulation& triangles_;
  Table<EdgeId, EdgeId> corner_of_;
};

}  // namespace navkiln::ratio_split
