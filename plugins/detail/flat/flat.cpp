#include <navkiln/stages/detail.hpp>

#include <navkiln/kit/geometry/convex_delaunay.hpp>

namespace navkiln {
namespace {

class Flat final : public Detail {
 public:
  static PluginInfo describe() {
    return {.name = "flat",
            .summary = "Spans each polygon between its corners, and takes no height samples"};
  }

  Surface build(const DetailRequest& request, Context& context) const override {
    Surface surface(context.scratch());
    kit::ConvexDelaunay triangulation(context.scratch());
    Array<Vec3> ring(context.scratch());
    for (const Piece& piece : request.polygons.pieces) {
      ring.clear();
      for (const CornerId corner : piece.corners) ring.push_back(request.polygons.position(corner));
      triangulation.reset(ring);
      triangulation.add_to(surface);
    }
    return surface;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Flat)
