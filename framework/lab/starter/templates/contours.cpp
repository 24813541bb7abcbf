#include <array>
#include <map>
#include <navkiln/stages/contour_tracer.hpp>
#include <vector>

namespace {

using namespace navkiln;

class CellSides final : public ContourTracer {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin", .summary = "Chains the cell sides on each region's border"};
  }

  Outlines trace(const ContoursRequest& request, Context& context) const override {
    const OpenField& field = request.field;
    const auto& region_of = request.regions.of_floor;
    Outlines outlines(context.scratch());

    // The floors round a corner share its vertex, which is as high as the lowest of them.
    std::map<std::array<FloorId, 4>, VertexId> vertices;
    const auto vertex_at = [&](FloorId floor, Side corner) {
      const auto [entry, is_new] = vertices.try_emplace(field.fan(floor, corner));
      if (!is_new) return entry->second;
      Vec3 position{1.0 * field.cell[floor].x + corner_dx[corner], infinity,
                    1.0 * field.cell[floor].z + corner_dz[corner]};
      for (const FloorId other : entry->first) {
        if (other != no_floor) position.y = std::min<double>(position.y, field.height[other]);
      }
      return entry->second = outlines.vertices.add({position, floor});
    };

    // Walks along a border until it comes to a side that it has been on.
    Table<FloorId, std::array<bool, 4>> done(field.size(), context.scratch());
    const auto walk = [&](FloorId floor, Side side) {
      while (!done[floor][side]) {
        const FloorId beyond = field.neighbours[floor][side];
        if (region_of[beyond] == region_of[floor]) {
          floor = beyond;
          side = previous_side(side);
          continue;
        }
        const bool in_halo = beyond != no_floor && region_of[beyond] == no_region;
        outlines.corners.add({vertex_at(floor, side), in_halo ? next_tile : region_of[beyond]});
        done[floor][side] = true;
        side = next_side(side);
      }
    };

    // A region's first floor lies on its outer ring, so that comes before the holes.
    Table<RegionId, std::vector<FloorId>> floors(request.regions.area.size());
    for (const FloorId floor : field.floors()) floors[region_of[floor]].push_back(floor);
    for (const RegionId region : request.regions.ids()) {
      const RingId first_ring = outlines.rings.next_id();
      for (const FloorId floor : floors[region]) {
        for (const Side side : all_sides) {
          if (done[floor][side] || region_of[field.neighbours[floor][side]] == region) continue;
          const CornerId first = outlines.corners.next_id();
          walk(floor, side);
          outlines.rings.add({first, outlines.corners.next_id()});
        }
      }
      outlines.outlines.push_back(
          {region, request.regions.area[region], {first_ring, outlines.rings.next_id()}});
    }
    return outlines;
  }
};

}  // namespace

NAVKILN_PLUGIN(CellSides)
