#pragma once

#include "area_table.hpp"
#include "footprint.hpp"
#include "ruler.hpp"

namespace navkiln::carving {

using LineId = Id<struct LineTag>;
using SideId = Id<struct SideTag>;

// One original polygon, split by the sides of shapes into convex cells of one area type each.
//
// A cell is only ever split along a chord between two stations on its border. Any such chord leaves
// two convex cells, so no rounding can break one. Stations are chosen on the outer side of a
// shape, which therefore covers up to a step more than it should, and never less.
class Cells {
 public:
  // The polygon's corners come first, and have no line. Any other point lies inside just one.
  struct Point {
    Vec3 position;
    LineId line;
    Station station = 0;
    VertexId older;  // on the same line
  };

  // The polygon's edges come first, and then the chords.
  struct Line {
    Ruler ruler;
    VertexId start;
    VertexId end;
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

  Cells(const NavMesh& mesh, PolygonId polygon, const Precision& precision, Memory* memory);

  // Gives what the footprint covers its area type, and adds its tags. Blocked cells stay blocked.
  void paint(const Footprint& footprint, AreaTable& areas, Budget& budget);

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

  Precision precision_;
  std::uint32_t sources_ = 0;
  Array<double> distances_;
  Array<Vec3> ring_;
};

}  // namespace navkiln::carving
