#include <cmath>
#include <navkiln/stages/wall_fitter.hpp>

namespace {

using namespace navkiln;

// An eighth of a cell from one point towards another, which keeps to the lattice of 1/1024 cell.
Vec3 step_towards(Vec3 from, Vec3 to) {
  const auto step = [](double way) { return way == 0 ? 0 : std::copysign(0.125, way); };
  return from + Vec3{step(to.x - from.x), 0, step(to.z - from.z)};
}

class Blunt final : public WallFitter {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin", .summary = "Cuts the tip off each corner of a room"};
  }

  Outlines fit(const WallsRequest& request, Context& context) const override {
    const Outlines& source = request.contours;
    Outlines result(context.scratch());
    result.vertices = source.vertices;
    result.outlines = source.outlines;
    for (const IdRange<CornerId> ring : source.rings) {
      const CornerId first = result.corners.next_id();
      for (const CornerId id : ring) {
        const OutlineCorner corner = source.corners[id];
        const Vec3 before = source.position(ring.before(id));
        const Vec3 here = source.position(id);
        const Vec3 after = source.position(ring.after(id));

        // Only a vertex between two walls belongs to this ring alone. The floor is on the left.
        const bool is_in_a_wall =
            corner.across == wall && source.corners[ring.before(id)].across == wall;
        if (!is_in_a_wall || turn(before, here, after) <= 0 ||
            ground_dot(before - here, after - here) != 0) {
          result.corners.add(corner);
          continue;
        }
        for (const Vec3 end : {before, after}) {
          const Vertex moved{step_towards(here, end), source.vertices[corner.vertex].floor};
          result.corners.add({result.vertices.add(moved), wall});
        }
      }
      result.rings.add({first, result.corners.next_id()});
    }
    return result;
  }
};

}  // namespace

NAVKILN_PLUGIN(Blunt)
