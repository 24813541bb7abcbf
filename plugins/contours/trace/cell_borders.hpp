#pragma once

#include <navkiln/stages/contour_tracer.hpp>

namespace navkiln::contours {

struct CellBorders {
  Outlines outlines;
  Table<CornerId, FloorId> inside;  // the floor whose side each edge is
};

// Each region's rings along the sides of its cells, with a corner at every cell.
CellBorders trace_cell_borders(const ContoursRequest& request, Memory* memory);

}  // namespace navkiln::contours
