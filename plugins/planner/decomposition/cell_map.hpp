#pragma once

#include <navkiln/context.hpp>

#include "cells.hpp"

namespace navkiln::decomposition {

// The cells of a mesh without edits, and where its points lie among them.
class CellMap {
 public:
  CellMap(const MeshQueries& queries, ratio_split::SplitRules rules, Context& context);

  [[nodiscard]] const Cells& cells() const { return cells_; }
  [[nodiscard]] CellId cell_of(const MeshPoint& point) const;

 private:
  [[nodiscard]] Boundary boundary_of(std::span<const PolygonId> island,
                                     Table<CornerId, CornerId>& ring_corners) const;
  void place_island(IdRange<CellId> cells);
  void place_polygons(PolygonId first, CellId cell);

  // The cell in which a straight walk ends. It must pass no corner of the boundary on its way.
  [[nodiscard]] CellId follow(CellId cell, Vec3 from, Vec3 to) const;

  const MeshQueries& queries_;
  const NavMesh& mesh_;
  Cells cells_;
  Table<PolygonId, CellId> cell_at_centre_;
};

}  // namespace navkiln::decomposition
