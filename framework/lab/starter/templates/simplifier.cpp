#include <navkiln/stages/simplifier.hpp>

namespace {

using namespace navkiln;

class DropStraight final : public Simplifier {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin",
            .summary = "Drops the corners at which an outline runs straight on"};
  }

  Outlines simplify(const SimplifyRequest& request, Context& context) const override {
    const Outlines& source = request.outlines;

    // A vertex stays in all rings or in none, so that neighbours agree on their border.
    Table<VertexId, std::uint8_t> stays(source.vertices.size(), 0, context.scratch());
    for (const IdRange<CornerId> ring : source.rings) {
      for (const CornerId corner : ring) {
        const CornerId before = ring.before(corner);
        const Vec3 here = source.position(corner);
        const bool bends = cross(here - source.position(before),
                                 source.position(ring.after(corner)) - here) != Vec3{};
        if (bends || source.corners[before].across != source.corners[corner].across) {
          stays[source.corners[corner].vertex] = 1;
        }
      }
    }

    Outlines result(context.scratch());
    result.vertices = source.vertices;
    result.outlines = source.outlines;
    for (const IdRange<CornerId> ring : source.rings) {
      const CornerId first = result.corners.next_id();
      for (const OutlineCorner& corner : source.corners[ring]) {
        if (stays[corner.vertex] != 0) result.corners.add(corner);
      }
      result.rings.add({first, result.corners.next_id()});
    }
    return result;
  }
};

}  // namespace

NAVKILN_PLUGIN(DropStraight)
