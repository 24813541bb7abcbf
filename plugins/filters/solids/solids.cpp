#include <algorithm>
#include <mutex>
#include <navkiln/stages/filter.hpp>
#include <optional>

#include "rays.hpp"
#include "sky_boxes.hpp"

namespace navkiln::solids {
namespace {

std::span<const Passage> from(SpanId span, const Array<Passage>& passages) {
  return std::ranges::equal_range(passages, span, {},
                                  [](const Passage& way) { return way.first.span; });
}

// Within half a step, so that a box whose faces are wound both ways is a room.
bool is_a_ceiling(const Crossing& crossing, const Crossing& exit) {
  return !crossing.from_behind && crossing.height <= exit.height + 0.5;
}

// The solids of a whole scene.
class SceneSolids {
 public:
  SceneSolids(const Scene& scene, double quantum)
      : mesh_(scene, quantum), solids_(find_solids(mesh_)), others_(mesh_) {
    remove_sky_boxes(mesh_, solids_);
    solid_of_.resize(mesh_.faces().size());
    for (const Shell& solid : solids_) {
      for (const FaceId face : solid.faces) solid_of_[face] = &solid;
    }
  }

  // How each floor's ray leaves the solids that wind round it.
  Array<Passage> find_exits(const FilterRequest& request, const SpanAreas& areas,
                            Memory* memory) const {
    const Rays rays(mesh_, request, areas);
    const double thin = widest_gap(mesh_, request);
    Array<Crossing> crossings(memory);
    for (const std::uint32_t index : request.scene_triangles) {
      const Shell* const solid = solid_of_[FaceId(index)];
      // Slabs are many and wide, and hold no floor.
      if (solid == nullptr || solid->bounds.size().y <= thin) continue;
      rays.cross(FaceId(index), solid, crossings);
    }
    Array<Passage> exits = passages_of(std::move(crossings));
    std::erase_if(exits,
                  [](const Passage& way) { return !way.first.from_behind || way.winding <= 0; });
    return exits;
  }

  // The ceilings of other shells that those rays meet before an exit.
  Array<Passage> find_ceilings(const FilterRequest& request, const Array<Passage>& exits,
                               Memory* memory) {
    SpanAreas enclosed(request.field.spans.size(), Area::blocked, memory);
    Bounds reach;
    for (const Passage& exit : exits) {
      enclosed[exit.first.span] = Area::ground;
      reach.add(exit.first.shell->bounds);
    }
    reach = reach.grown({0, infinity, 0});
    const Rays rays(mesh_, request, enclosed);
    Array<Crossing> crossings(memory);
    for (const std::uint32_t index : request.scene_triangles) {
      const FaceId face(index);
      if (solid_of_[face] != nullptr || !reach.touches(mesh_.bounds(face))) continue;
      rays.cross(face, nullptr, crossings);
    }

    // A shell may be most of the level, so it is traced only where it could matter.
    Table<SpanId, std::uint8_t> in_doubt(enclosed.size(), 0, memory);
    for (const Crossing& crossing : crossings) {
      const auto is_below = [&](const Passage& exit) { return is_a_ceiling(crossing, exit.first); };
      if (std::ranges::any_of(from(crossing.span, exits), is_below)) in_doubt[crossing.span] = 1;
    }
    std::erase_if(crossings,
                  [&](const Crossing& crossing) { return in_doubt[crossing.span] == 0; });
    for (Crossing& crossing : crossings) crossing.shell = &others_.shell_of(crossing.face);
    return passages_of(std::move(crossings));
  }

 private:
  WeldedMesh mesh_;
  std::vector<Shell> solids_;
  Table<FaceId, const Shell*> solid_of_;
  ShellCache others_;
};

bool spans_ground_of(const Bounds& outer, const Bounds& inner) {
  return outer.low.x <= inner.low.x && inner.high.x <= outer.high.x && outer.low.z <= inner.low.z &&
         inner.high.z <= outer.high.z;
}

// Whether a ceiling is that of a room in the solid. It is not if the solid stands in the room, as a
// pillar does that reaches into the ceiling.
bool is_carved_in(const Passage& room, const Passage& solid) {
  if (room.winding >= 0 || !is_a_ceiling(room.first, solid.first)) return false;
  const Bounds& around_room = room.first.shell->bounds;
  const Bounds& around_solid = solid.first.shell->bounds;
  return !spans_ground_of(around_room, around_solid) || spans_ground_of(around_solid, around_room);
}

// Voxels only see surfaces, so the floor goes on inside a crate or a rock, as an island. A floor is
// removed if a closed shell winds round it, and nothing says that there is a room.
class Solids final : public Filter {
 public:
  static PluginInfo describe() {
    return {.name = "solids", .summary = "Removes the floor inside closed objects"};
  }

  void filter(const FilterRequest& request, SpanAreas& areas, Context& context) const override {
    std::call_once(found_, [&] { scene_.emplace(request.scene, request.tile.grid.cell / 1024); });
    const Array<Passage> exits = scene_->find_exits(request, areas, context.scratch());
    if (exits.empty()) return;
    const Array<Passage> ceilings = scene_->find_ceilings(request, exits, context.scratch());
    for (const Passage& exit : exits) {
      const auto is_a_room = [&](const Passage& ceiling) { return is_carved_in(ceiling, exit); };
      if (std::ranges::none_of(from(exit.first.span, ceilings), is_a_room)) {
        areas[exit.first.span] = Area::blocked;
      }
    }
  }

 private:
  // Whether a shell is closed depends on the whole scene, so the first tile finds out for all.
  mutable std::once_flag found_;
  mutable std::optional<SceneSolids> scene_;
};

}  // namespace
}  // namespace navkiln::solids

NAVKILN_PLUGIN(navkiln::solids::Solids)
