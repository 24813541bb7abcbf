#include <algorithm>
#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/stages/filter.hpp>

#include "rays.hpp"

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

// Beside the tile's faces: the solids that any ray leaves.
Array<const Shell*> find_solids(const Rays& rays, const FilterRequest& request, Memory* memory) {
  const Array<std::uint32_t> tops = rays.faces_left_by(memory);
  return tops.empty() ? Array<const Shell*>(memory) : request.shells->solids(tops);
}

// How each floor's ray leaves the solids that wind round it, but for sky boxes.
Array<Passage> find_exits(const Rays& rays, std::span<const Shell* const> solids,
                          const FilterRequest& request, Memory* memory) {
  const double thin = widest_gap(request);
  Array<Crossing> crossings(memory);
  for (std::uint32_t face = 0; face < solids.size(); ++face) {
    // Slabs are many and wide, and hold no floor.
    if (solids[face] == nullptr || solids[face]->bounds.size().y <= thin) continue;
    rays.cross(face, solids[face], crossings);
  }
  Array<Passage> exits = passages_of(std::move(crossings));
  std::erase_if(exits,
                [](const Passage& way) { return !way.first.from_behind || way.winding <= 0; });
  if (exits.empty()) return exits;

  Array<const Shell*> enclosing(memory);
  for (const Passage& exit : exits) {
    if (enclosing.empty() || enclosing.back() != exit.first.shell) {
      enclosing.push_back(exit.first.shell);
    }
  }
  for (const Shell* sky_box : request.shells->sky_boxes(enclosing)) {
    std::erase_if(exits, [&](const Passage& exit) { return exit.first.shell == sky_box; });
  }
  return exits;
}

// The ceilings of other shells that those rays meet before an exit.
Array<Passage> find_ceilings(const Array<Passage>& exits, std::span<const Shell* const> solids,
                             const FilterRequest& request, Memory* memory) {
  SpanAreas enclosed(request.field.spans.size(), Area::blocked, memory);
  Bounds reach;
  for (const Passage& exit : exits) {
    enclosed[exit.first.span] = Area::ground;
    reach.add(exit.first.shell->bounds);
  }
  reach = reach.grown({0, infinity, 0});
  const Rays rays(request, enclosed);
  Array<Crossing> crossings(memory);
  for (std::uint32_t face = 0; face < solids.size(); ++face) {
    if (solids[face] != nullptr || !reach.touches(kit::bounds_of(corners_of(face, request))))
      continue;
    rays.cross(face, nullptr, crossings);
  }

  // A shell may be most of the level, so it is traced only where it could matter.
  Table<SpanId, std::uint8_t> in_doubt(enclosed.size(), 0, memory);
  for (const Crossing& crossing : crossings) {
    const auto is_below = [&](const Passage& exit) { return is_a_ceiling(crossing, exit.first); };
    if (std::ranges::any_of(from(crossing.span, exits), is_below)) in_doubt[crossing.span] = 1;
  }
  std::erase_if(crossings, [&](const Crossing& crossing) { return in_doubt[crossing.span] == 0; });
  if (crossings.empty()) return Array<Passage>(memory);
  Array<std::uint32_t> faces(memory);
  for (const Crossing& crossing : crossings) {
    if (faces.empty() || faces.back() != crossing.face) faces.push_back(crossing.face);
  }
  const Array<const Shell*> shells = request.shells->shells(faces);
  for (Crossing& crossing : crossings) crossing.shell = shells[crossing.face];
  std::erase_if(crossings, [](const Crossing& crossing) { return crossing.shell == nullptr; });
  return passages_of(std::move(crossings));
}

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
    const Rays rays(request, areas);
    const Array<const Shell*> solids = find_solids(rays, request, context.scratch());
    const Array<Passage> exits = find_exits(rays, solids, request, context.scratch());
    if (exits.empty()) return;
    const Array<Passage> ceilings = find_ceilings(exits, solids, request, context.scratch());
    for (const Passage& exit : exits) {
      const auto is_a_room = [&](const Passage& ceiling) { return is_carved_in(ceiling, exit); };
      if (std::ranges::none_of(from(exit.first.span, ceilings), is_a_room)) {
        areas[exit.first.span] = Area::blocked;
      }
    }
  }
};

}  // namespace
}  // namespace navkiln::solids

NAVKILN_PLUGIN(navkiln::solids::Solids)
