#include <mutex>
#include <navkiln/stages/filter.hpp>

#include "closed_objects.hpp"

namespace navkiln {
namespace {

using Crossings = Table<SpanId, int>;

// Adds a face's part to the winding number of a ray that goes up from each span under it.
void count_crossings(const std::array<Vec3, 3>& face, double object_bottom,
                     const FilterRequest& request, Crossings& crossings) {
  const Tile& tile = request.tile;
  const auto [a, b, c] = std::array{tile.grid.from_world(face[0]), tile.grid.from_world(face[1]),
                                    tile.grid.from_world(face[2])};
  const int sign = turn(a, b, c) > 0 ? 1 : -1;
  const auto cell = [](double value, int first, int size) {
    return static_cast<int>(std::clamp<double>(value - first, 0, size));
  };
  const auto [left, right] = std::minmax({a.x, b.x, c.x});
  const auto [near, far] = std::minmax({a.z, b.z, c.z});
  for (int z = cell(near, tile.z, tile.depth); z < cell(far + 1, tile.z, tile.depth); ++z) {
    for (int x = cell(left, tile.x, tile.width); x < cell(right + 1, tile.x, tile.width); ++x) {
      // A little off the centre, where the edges of tidy models run.
      const Vec3 ray{tile.x + x + 0.5031415, 0, tile.z + z + 0.5027183};
      if (sign * turn(a, b, ray) <= 0 || sign * turn(b, c, ray) <= 0 ||
          sign * turn(c, a, ray) <= 0) {
        continue;
      }
      const double height = height_on_plane(ray, a, b, c);
      for (const SpanId span : request.field.column(tile.column(x, z))) {
        const double start = request.field.spans[span].top + 0.5;
        if (start + 1 > object_bottom && start < height) crossings[span] += sign;
      }
    }
  }
}

// Voxels only see surfaces, so the floor goes on inside a crate or a rock, as an island.
class Solids final : public Filter {
 public:
  static PluginInfo describe() {
    return {.name = "solids", .summary = "Removes the floor inside closed objects"};
  }

  void filter(const FilterRequest& request, SpanAreas& areas, Context& context) const override {
    std::call_once(found_, [&] { objects_ = solids::find_closed_objects(request.scene); });
    const Tile& tile = request.tile;
    const Bounds reach{tile.to_world({0, -infinity, 0}),
                       tile.to_world({static_cast<double>(tile.width), infinity,
                                      static_cast<double>(tile.depth)})};
    Crossings crossings(areas.size(), 0, context.scratch());
    for (const solids::ClosedObject& object : objects_) {
      if (!object.bounds.touches(reach)) continue;
      const double bottom = tile.grid.from_world(object.bounds.low).y;
      for (const auto& face : object.faces) count_crossings(face, bottom, request, crossings);
    }
    for (const SpanId span : areas.ids()) {
      if (crossings[span] > 0) areas[span] = Area::blocked;
    }
  }

 private:
  // Whether an object is closed depends on the whole scene, so the first tile finds them for all.
  mutable std::once_flag found_;
  mutable std::vector<solids::ClosedObject> objects_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Solids)
