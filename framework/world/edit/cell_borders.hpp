#pragma once

#include <optional>

#include "cells.hpp"

namespace navkiln::carving {

// Where cells meet. Vertices have the ids of the cells' points.
class CellBorders {
 public:
  CellBorders(const Cells& cells, Memory* memory);

  // The outlines of each area type, without the lines inside them. Nothing if the lattice is too
  // coarse to keep them apart.
  [[nodiscard]] std::optional<Outlines> outlines(const Lattice& lattice) const;

  // The cells that are not blocked, with the straight corners that make them meet edge to edge.
  [[nodiscard]] Polygons polygons() const;

 private:
  // A point of a line, and the stretch from it to the next one.
  struct Stop {
    VertexId point;
    Area left = Area::blocked;
    Area right = Area::blocked;
  };

  [[nodiscard]] std::uint32_t stop_at(LineId line, Station station, VertexId point) const;

  // Calls `visit(from, to)` with each two stops in a row on the way round a cell.
  template <class Visit>
  void walk_round(const Cells::Cell& cell, const Visit& visit) const;

  const Cells& cells_;
  Memory* memory_;
  Array<Stop> stops_;                       // line by line, in the order of stations
  Array<std::uint32_t> first_stop_;         // of each line, and then their number
  Table<VertexId, std::uint32_t> stop_of_;  // of a point, on the line that it lies inside
};

}  // namespace navkiln::carving
