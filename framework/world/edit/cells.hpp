#pragma once

#include "area_table.hpp"
#include "footprint.hpp"
#include "perimeter.hpp"

namespace navkiln::carving {

using LineId = Id<struct LineTag>;
using SideId = Id<struct SideTag>;

// One sector, split by the sides of shapes into convex cells of one area type each.
//
// A cell is only ever split along a chord between two stations on its border. Any such chord leaves
// two convex cells, so no rounding can break one. Stations are chosen on the outer side of a
// shape, which therefore covers up to a step more than it should, and never less.
class Cells {
 public:
  // The perimeter's corners come first, and have no line. Any other point lies inside just one.
  struct Point {
    Vec3 position;
    LineId line;
    Station station = 0;
    VertexId older;  // on the same line
  };

  // The perimeter's sides come first, and then the chords.
  struct Line {
    Ruler ruler;
    VertexId start;
    VertexId end;
    Station first = 0;  // at its start
    Station last = 0;
    std::uint32_t source = 0;  // the same for all chords along one side of one shape
    VertexId newest;           // of the points inside it
  };

  // A cell's corner, and the stretch of a line from it to the next corner.
  struct Side {
    VertexId point;
    LineId line;
    Station from = 0;
    Station to = 0;
  };

  struct Cell {
    IdRange<SideId> sides;
    Area area = Area::ground;
    Bounds bounds;
  };

  Cells(const Perimeter& perimeter, Area area, const Precision& precision, Memory* memory);

  // Gives what the footprint covers its area type, and adds its tags. Blocked cells stay blocked.
  void paint(const Footprint& footprint, AreaTable& areas, Budget& budget);

  // Splits the first cell, which keeps what is inside the plane. False if it stays whole.
  bool divide(const HalfPlane& plane);

  // After `divide`, whose chord becomes that seam.
  [[nodiscard]] Perimeter perimeter_of(const Cell& cell, Seam divider) const;

  [[nodiscard]] CutPoint cut_point(VertexId point) const;

  Table<VertexId, Point> points;
  Table<LineId, Line> lines;
  Table<SideId, Side> sides;  // some belong to no cell
  Array<Cell> cells;

 private:
  // Where a chord ends: at a station of a side, which may be one of the side's own ends.
  struct Crossing {
    SideId side;
    Station station = 0;
  };

  [[nodiscard]] Vec3 position(SideId side) const { return points[sides[side].point].position; }
  [[nodiscard]] bool reaches_into(const Cell& cell, const HalfPlane& plane) const;
  [[nodiscard]] Crossing crossing(SideId side, const HalfPlane& plane, bool starts_outside,
                                  double outer_distance) const;
  [[nodiscard]] Vec3 place_of(Crossing crossing, IdRange<SideId> ring) const;

  bool trim(std::size_t cell, HalfPlane plane, std::uint32_t source);
  bool is_sound_part(IdRange<SideId> ring, Crossing first, Crossing last);
  void split(std::size_t cell, Crossing leaves, Crossing returns, std::uint32_t source);
  VertexId point_at(Crossing crossing, IdRange<SideId> ring);
  Cell part_of(const Cell& whole, Crossing first, VertexId start, Crossing last, Side chord);

  const Perimeter& perimeter_;
  Precision precision_;
  std::uint32_t sources_ = 0;
  Array<double> distances_;
  Array<Vec3> ring_;
};

}  // namespace navkiln::carving
