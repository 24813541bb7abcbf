#pragma once

#include <span>

#include "area_table.hpp"
#include "footprint.hpp"
#include "ruler.hpp"

namespace navkiln::carving {

// What is left of one original polygon, as convex pieces that meet edge to edge. It depends on that
// polygon and its footprints alone, and so is the same whatever edits came and went before.
struct Cut {
  // The original's corners come first.
  struct Point {
    Vec3 position;  // its height is not set
    CornerId edge;  // the original edge that it starts or lies inside; none for an inner point
    Station station = 0;
  };

  // A piece's corner, and the edge from it to the next. With neither twin nor edge it is a wall.
  struct Side {
    VertexId point;
    CornerId twin;  // among these sides
    CornerId edge;  // the original edge that it runs along
  };

  Table<VertexId, Point> points;
  Table<CornerId, Side> sides;
  Table<PolygonId, Piece> pieces;
};

struct CutRequest {
  const NavMesh& mesh;
  PolygonId polygon;
  const Precision& precision;
};

// The polygon as it is, in one piece.
Cut uncut(const CutRequest& request);

// What cutting works with.
struct CutTools {
  const ConvexStages& stages;
  AreaTable& areas;
  Budget& budget;
  Context& context;
};

// Nothing if the footprints leave the polygon as it is. Later ones paint over earlier ones. If a
// plugin fails, the pieces are made without it, and `warnings` says so.
std::optional<Cut> cut_polygon(const CutRequest& request, std::span<const Footprint> footprints,
                               const CutTools& tools, std::vector<std::string>& warnings);

}  // namespace navkiln::carving
