#include <navkiln/stages/contour_tracer.hpp>

#include "contours/trace/cell_borders.hpp"

namespace navkiln {
namespace {

// The line between walkable and blocked cell centres passes through the middle of each side between
// them. Saddles are resolved apart, as links are. Borders with regions and tiles stay on the grid.
Outlines through_wall_middles(const contours::CellBorders& borders, Memory* memory) {
  const Outlines& square = borders.outlines;
  Outlines cut(memory);
  cut.vertices = square.vertices;
  cut.outlines = square.outlines;
  for (const IdRange<CornerId> ring : square.rings) {
    const CornerId first = cut.corners.next_id();
    for (const CornerId id : ring) {
      const OutlineCorner& corner = square.corners[id];
      if (corner.across != wall || square.corners[ring.before(id)].across != wall) {
        cut.corners.add(corner);
      }
      if (corner.across != wall) continue;
      const Vec3 middle = lerp(square.position(id), square.position(ring.after(id)), 0.5);
      cut.corners.add({cut.vertices.add({middle, borders.inside[id]}), wall});
    }
    cut.rings.add({first, cut.corners.next_id()});
  }
  return cut;
}

class MarchingSquares final : public ContourTracer {
 public:
  static PluginInfo describe() {
    return {
        .name = "marching-squares",
        .summary =
            "Runs walls through the middles of the cells' sides, which cuts corners at 45 degrees",
        .citation = "Lorensen and Cline, Marching Cubes, 1987"};
  }

  Outlines trace(const ContoursRequest& request, Context& context) const override {
    return through_wall_middles(contours::trace_cell_borders(request, context.scratch()),
                                context.scratch());
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::MarchingSquares)
