#include <navkiln/kit/geometry/ear_clipping.hpp>
#include <navkiln/stages/partition.hpp>
#include <stdexcept>

#include "hole_bridging.hpp"

namespace navkiln {
namespace {

class EarClipping final : public Partition {
 public:
  static PluginInfo describe() {
    return {.name = "ear-clipping",
            .summary = "Bridges the holes, then cuts off triangles, shortest diagonal first",
            .citation = "Meisters, Polygons Have Ears, 1975"};
  }

  Polygons partition(const PartitionRequest& request, Context& context) const override {
    Polygons triangles(request.outlines.vertices, context.scratch());
    kit::LinkedRing ring(context.scratch());
    const std::size_t most = request.outlines.corners.size() + 2 * request.outlines.rings.size();
    triangles.pieces.reserve(most);
    triangles.corners.reserve(3 * most);
    ring.reserve(most);
    for (const Outline& outline : request.outlines.outlines) {
      ear_clipping::bridge_holes(request.outlines, outline, ring, context.scratch());
      const auto add = [&](VertexId a, VertexId b, VertexId c) {
        triangles.add(std::array{a, b, c}, outline.region, outline.area);
      };
      if (!kit::EarClipper(ring, context.scratch()).clip_ears(add)) {
        throw std::invalid_argument("an outline crosses itself");
      }
    }
    return triangles;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::EarClipping)
