#include <navkiln/stages/marker.hpp>

#include <navkiln/kit/geometry/rings.hpp>

namespace navkiln {
namespace {

bool is_within(Vec3 point, std::span<const Vec3> outline, double reach) {
  return kit::encloses(outline, point) || kit::ground_distance_to_border(outline, point) < reach;
}

// What a volume does to the floors in its columns.
struct CellVolume {
  double reach = 0;   // from its outline to a cell's centre, in level units
  double lowest = 0;  // floor heights, in steps, both exclusive
  double highest = 0;
  Area area = Area::blocked;
};

CellVolume in_cells(const Volume& volume, const MarkRequest& request) {
  const Grid& grid = request.tile.grid;
  const double bottom = grid.from_world({0, volume.bottom, 0}).y;
  const double top = grid.from_world({0, volume.top, 0}).y;
  constexpr double rounding = 1e-3;
  if (!volume.area.empty()) {
    // A floor's height is rounded up, by less than a step.
    return {volume.radius, bottom - rounding, top + 1 - rounding,
            find_area(request.area_names, volume.area)};
  }
  // A hole keeps the agent's whole body out. Half a cell more lets no thin shape slip between
  // centres.
  const GridAgent agent = request.exact_walls ? request.agent.lenient() : request.agent;
  return {volume.radius + (agent.radius + 0.5) * grid.cell,
          bottom - request.agent.height + rounding, top - rounding};
}

bool paint_column(const CellVolume& cell_volume, std::size_t column, OpenField& field) {
  bool painted = false;
  for (const FloorId floor : field.column(column)) {
    const double height = field.height[floor];
    if (!field.walkable(floor) || height <= cell_volume.lowest || height >= cell_volume.highest)
      continue;
    if (cell_volume.area == Area::blocked) {
      field.block(floor);
    } else {
      field.area[floor] = cell_volume.area;
    }
    painted = true;
  }
  return painted;
}

// Returns whether it reached any floor.
bool paint(const Volume& volume, const MarkRequest& request, OpenField& field) {
  const Tile& tile = request.tile;
  const CellVolume cell_volume = in_cells(volume, request);
  Bounds bounds;
  for (const Vec3& point : volume.outline) bounds.add(point);
  bounds = bounds.grown({cell_volume.reach, 0, cell_volume.reach});
  const Vec3 low = tile.from_world(bounds.low);
  const Vec3 high = tile.from_world(bounds.high);
  const auto cell = [](double value, int size) {
    return static_cast<int>(std::clamp<double>(value, 0, size));
  };
  bool painted = false;
  for (int z = cell(low.z, tile.depth); z < cell(high.z + 1, tile.depth); ++z) {
    for (int x = cell(low.x, tile.width); x < cell(high.x + 1, tile.width); ++x) {
      if (is_within(tile.to_world({x + 0.5, 0, z + 0.5}), volume.outline, cell_volume.reach)) {
        painted |= paint_column(cell_volume, tile.column(x, z), field);
      }
    }
  }
  return painted;
}

class Volumes final : public Marker {
 public:
  static PluginInfo describe() {
    return {.name = "volumes",
            .summary = "Paints the area types of [[volumes]], and cuts a hole for those with none"};
  }

  // Where volumes overlap, the later one wins.
  void mark(const MarkRequest& request, OpenField& field, Context& /*context*/) const override {
    for (std::size_t i = 0; i < request.scene.volumes.size(); ++i) {
      if (paint(request.scene.volumes[i], request, field)) request.volumes_used[i] = 1;
    }
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Volumes)
