#include "standing_room.hpp"

#include <algorithm>

#include "open_field_builder.hpp"
#include "pipeline.hpp"
#include "tile_shells.hpp"

namespace navkiln {
namespace {

constexpr std::size_t most_tiles = 32;

OpenField floors_of(const FilterRequest& request, const Pipeline& pipeline, StageContext& context) {
  SpanAreas areas = areas_by_slope(request, context.scratch());
  for (const Loaded<Filter>& filter : pipeline.filters) {
    filter.call([&](const Filter& stage) { stage.filter(request, areas, context); });
  }
  return build_open_field(request, areas, context.scratch());
}

// The headroom of each walkable floor of the core, in steps.
void list_headroom(const OpenField& field, const Tile& tile, std::vector<std::int32_t>& found) {
  for (const FloorId floor : field.floors()) {
    if (field.walkable(floor) && tile.in_core(field.cell[floor].x, field.cell[floor].z)) {
      found.push_back(field.ceiling[floor] - field.height[floor]);
    }
  }
}

}  // namespace

StandingRoom measure_standing_room(const Level& level, const Settings& settings,
                                   const Agent& agent) {
  const Pipeline pipeline(settings);
  const Bounds& bounds = level.face_areas.bounds;
  const TileLayout layout(settings.grid, agent, false, lerp(bounds.low, bounds.high, 0.5));
  const Tiling tiling(level, layout);
  std::vector<const TileFaces*> all;
  for (const TileFaces& faces : tiling.tiles()) {
    if (layout.tile(faces.tally.key, faces.tally.bounds)) all.push_back(&faces);
  }
  ShellSurvey survey(tiling, layout, level.amount);
  const GridAgent on_grid = GridAgent::of(agent, layout.grid());
  const std::size_t tiles = std::min(all.size(), most_tiles);
  StageContext context;
  std::vector<std::int32_t> before;
  std::vector<std::int32_t> after;
  for (std::size_t i = 0; i < tiles; ++i) {
    context.begin();
    const TileFaces& faces = *all[i * all.size() / tiles];
    const Tile tile = layout.tile(faces.tally.key, faces.tally.bounds).value_or(Tile());
    const Array<GridTriangle> triangles = grid_triangles(faces, layout, context.scratch());
    TileShells shells(survey, faces.tally.key, layout, context.scratch());
    const SolidField solids = pipeline.voxelizer.call(
        [&](const Voxelizer& stage) { return stage.voxelize({tile, triangles}, context); });
    OpenField field = floors_of(
        {tile, on_grid, solids, level.scene, faces.triangles, false, &shells}, pipeline, context);
    list_headroom(field, tile, before);
    pipeline.erosion.call(
        [&](const Erosion& stage) { stage.erode({tile, on_grid}, field, context); });
    list_headroom(field, tile, after);
  }
  if (before.empty()) return {};

  const double area_per_floor = settings.grid.cell * settings.grid.cell *
                                static_cast<double>(all.size()) / static_cast<double>(tiles);
  StandingRoom room{.floor = area_per_floor * static_cast<double>(before.size()),
                    .clear = area_per_floor * static_cast<double>(after.size())};
  if (after.empty()) return room;
  const auto median = after.begin() + std::ssize(after) / 2;
  std::nth_element(after.begin(), median, after.end());
  room.headroom = *median * settings.grid.cell_height;
  return room;
}

}  // namespace navkiln
