#pragma once

#include <span>

#include "area_table.hpp"
#include "footprint.hpp"
#include "perimeter.hpp"

namespace navkiln::carving {

// What is left of one sector, as convex pieces that meet edge to edge. It depends on that sector
// and its footprints alone, and so is the same whatever edits came and went before.
struct Cut {
  // A piece's corner, and the edge from it to the next. With no twin it is a wall, or on the rim.
  struct Side {
    VertexId point;
    CornerId twin;   // among these sides
    CornerId along;  // the side of the perimeter that it runs along, if it is on the rim
  };

  explicit Cut(Memory* memory = std::pmr::get_default_resource())
      : points(memory), sides(memory), pieces(memory) {}

  Table<VertexId, CutPoint> points;
  Table<CornerId, Side> sides;
  Table<PolygonId, Piece> pieces;
};

struct CutRequest {
  const Perimeter& perimeter;
  Area area;  // of the original polygon
  const Precision& precision;
};

// All that lies within a perimeter, in one piece.
Cut uncut(const Perimeter& perimeter, Area area, Memory* memory = std::pmr::get_default_resource());

// What cutting works with.
struct CutTools {
  const ConvexStages& stages;
  AreaTable& areas;
  Budget& budget;
  Context& context;
};

// Nothing if the footprints leave the sector as it is. Later ones paint over earlier ones. If a
// plugin fails, the pieces are made without it, and `warnings` says so.
std::optional<Cut> cut_sector(const CutRequest& request,
                              std::span<const Footprint* const> footprints, const CutTools& tools,
                              std::vector<std::string>& warnings);

}  // namespace navkiln::carving
