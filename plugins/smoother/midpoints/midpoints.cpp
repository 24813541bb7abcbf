#include <navkiln/stages/smoother.hpp>

#include <navkiln/kit/geometry/segments.hpp>

namespace navkiln {
namespace {

class Midpoints final : public Smoother {
 public:
  static PluginInfo describe() {
    return {.name = "midpoints",
            .summary = "Through the middle of each portal, which keeps away from corners",
            .capabilities = {Capability::follows_tiles}};
  }

  Array<MeshPoint> smooth(const SmoothRequest& request, Context& context) const override {
    const MeshQueries& queries = request.queries;
    const MeshView& mesh = queries.mesh();
    const auto repeats = [&](const MeshPoint& point, Vec3 next) {
      return ground_distance(point.position, next) <= queries.epsilon();
    };
    Array<MeshPoint> points(1, request.from, context.scratch());
    for (const CornerId portal : request.corridor) {
      const PolygonId entered = mesh.corners[portal].neighbour;
      Vec3 middle = kit::middle_of(mesh, portal);
      middle.y = queries.height(entered, middle);
      if (!repeats(points.back(), middle)) points.push_back({middle, entered});
    }
    if (points.size() > 1 && repeats(points.back(), request.to.position)) points.pop_back();
    points.push_back(request.to);
    return points;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Midpoints)
