#pragma once

#include <navkiln/mesh_queries.hpp>

#include "partition/ratio-split/ratio_split.hpp"

namespace navkiln::decomposition {

using CellId = Id<struct CellTag>;
using DoorId = Id<struct DoorTag>;
using ratio_split::SideId;

// A cut, as the way out of one of its two cells.
struct Door {
  Vec3 start;  // on the right of whoever leaves
  Vec3 end;
  MeshPoint middle;
  CellId enters;
  DoorId back;  // the same cut from the other side, among the cells that were cut with it
};

// A stretch of a cell's border: a wall of the mesh, or a door.
struct Side {
  MeshPoint start;
  CornerId wall;
  DoorId door;
};

struct Cell {
  IdRange<SideId> sides;  // counter-clockwise
  IdRange<DoorId> doors;
};

// The border of some ground: walls, and doors to cells that exist already.
struct Boundary {
  struct Stretch {
    PolygonId polygon;  // at its start
    CornerId wall;
    const Door* door = nullptr;
  };

  ratio_split::Rings rings;
  Table<CornerId, Stretch> stretches;  // beside `rings`

  [[nodiscard]] MeshPoint point(CornerId id) const {
    return {rings[id].position, stretches[id].polygon};
  }
};

// Convex cells, which pay no heed to the mesh's polygons or area types.
class Cells {
 public:
  // Its cells and doors are numbered from these.
  explicit Cells(CellId first_cell = CellId(0), DoorId first_door = DoorId(0))
      : first_cell_(first_cell), first_door_(first_door) {}

  // Cuts the ground within a boundary, and returns the new cells.
  IdRange<CellId> add(const MeshQueries& queries, const Boundary& boundary,
                      ratio_split::SplitRules rules);

  [[nodiscard]] IdRange<CellId> ids() const {
    return {first_cell_, CellId(first_cell_.value + cells_.size())};
  }
  [[nodiscard]] DoorId next_door() const { return DoorId(first_door_.value + doors_.size()); }
  [[nodiscard]] std::size_t bytes() const {
    return cells_.capacity() * sizeof(Cell) + doors_.capacity() * sizeof(Door) +
           sides_.capacity() * sizeof(Side);
  }

  const Cell& operator[](CellId id) const { return cells_[id.value - first_cell_.value]; }
  const Door& operator[](DoorId id) const { return doors_[id.value - first_door_.value]; }
  const Side& operator[](SideId id) const { return sides_[id]; }

 private:
  CellId first_cell_;
  DoorId first_door_;
  std::vector<Cell> cells_;
  std::vector<Door> doors_;
  Table<SideId, Side> sides_;
};

}  // namespace navkiln::decomposition
