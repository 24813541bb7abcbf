#include <navkiln/stages/detail.hpp>

namespace {

using namespace navkiln;

// The height of the floor at `point`, if there is one on the same storey.
double floor_height(const DetailRequest& request, Vec3 point) {
  const std::size_t column =
      request.tile.column(static_cast<int>(point.x), static_cast<int>(point.z));
  for (const std::int32_t height : request.field.height[request.field.column(column)]) {
    if (std::abs(height - point.y) < request.agent.height / 2.0) return height;
  }
  return point.y;
}

class Tent final : public Detail {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin", .summary = "Fans each polygon out from the floor at its middle"};
  }

  Surface build(const DetailRequest& request, Context& context) const override {
    const Polygons& polygons = request.polygons;
    Surface surface(context.scratch());
    // Point `i` is corner `i`. The middles follow.
    for (const CornerId corner : polygons.corners.ids())
      surface.points.add(polygons.position(corner));
    for (const Piece& piece : polygons.pieces) {
      Vec3 middle;
      for (const CornerId corner : piece.corners) middle = middle + polygons.position(corner);
      middle = middle * (1.0 / piece.corners.size());
      const PointId top = surface.points.add({middle.x, floor_height(request, middle), middle.z});

      const TriangleId first = surface.triangles.next_id();
      for (const CornerId corner : piece.corners) {
        surface.triangles.add(
            {top, PointId(corner.value), PointId(piece.corners.after(corner).value)});
      }
      surface.of_polygon.add({first, surface.triangles.next_id()});
    }
    return surface;
  }
};

}  // namespace

NAVKILN_PLUGIN(Tent)
