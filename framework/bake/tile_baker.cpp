#include "tile_baker.hpp"

#include "maps.hpp"
#include "open_field_builder.hpp"
#include "point_text.hpp"
#include "stage_checks.hpp"
#include "tile_layout.hpp"

namespace navkiln {
namespace {

SolidField cropped(const SolidField& whole, const Tile& from, const Tile& to, Memory* memory) {
  SolidField part(memory);
  part.first.reserve(to.column_count() + 1);
  part.spans.reserve(whole.spans.size());
  for (int z = 0; z < to.depth; ++z) {
    const std::size_t start = from.column(to.x - from.x, to.z - from.z + z);
    const IdRange<SpanId> row{whole.first[start], whole.first[start + to.width]};
    for (int x = 0; x < to.width; ++x) {
      part.first.push_back(part.spans.next_id() + (whole.first[start + x].value - row.first.value));
    }
    const auto spans = whole.spans[row];
    part.spans.insert(part.spans.end(), spans.begin(), spans.end());
  }
  part.first.push_back(part.spans.next_id());
  return part;
}

}  // namespace

template <class StageType, class Check>
void TileBaker::verify(const Loaded<StageType>& plugin, Check check) const {
  // No slip in a script may crash the stages after it.
  if (!check_ && !plugin.script_hash) return;
  try {
    check();
  } catch (const BrokenContract& fault) {
    const std::string place =
        fault.place ? " at " + point_text(tile_.to_world(*fault.place), settings_.input.frame) : "";
    throw PluginError(
        fmt::format("the plugin {} returned invalid output: {}{}", plugin.label(), fault.what(),
                    place),
        fmt::format("mend the plugin, or choose another: `navkiln plugins {}`", StageType::stage));
  }
}

std::vector<TileMesh> TileBaker::bake(std::span<const GridTriangle> triangles,
                                      std::span<const std::uint32_t> scene_triangles) {
  scene_triangles_ = scene_triangles;
  const SolidField solids = find_solids(triangles);
  context_.count("spans", static_cast<std::int64_t>(solids.spans.size()));

  std::vector<TileMesh> meshes;
  const Tile voxelized = tile_;
  for (const Agent& agent : settings_.agents) {
    // Regions depend on the halo. With its own, an agent gets the mesh that it would get alone.
    tile_ = tile_for(agent, voxelized);
    meshes.push_back(
        tile_.halo == voxelized.halo
            ? bake_for(agent, triangles, solids)
            : bake_for(agent, triangles, cropped(solids, voxelized, tile_, context_.scratch())));
    if (sketcher_ != nullptr) ++sketcher_;
  }
  return meshes;
}

TileMesh TileBaker::bake_for(const Agent& agent, std::span<const GridTriangle> triangles,
                             const SolidField& solids) {
  exact_walls_ = pipeline_.has_exact_walls(agent);
  GridAgent on_grid = GridAgent::of(agent, tile_.grid);
  OpenField field =
      find_floors({tile_, on_grid, solids, level_.scene, scene_triangles_, exact_walls_, &shells_},
                  &agent == &settings_.agents.front());
  std::optional<OpenField> uneroded;
  if (exact_walls_) {
    run_step("open_field", context_, [&] { uneroded.emplace(context_.scratch()) = field; });
  }
  Array<std::uint8_t> volumes_used(volumes_used_.size(), 0, context_.scratch());
  erode_and_mark(on_grid, field, volumes_used);
  for (std::size_t i = 0; i < volumes_used.size(); ++i) volumes_used_[i] |= volumes_used[i];

  std::unique_ptr<WallNotes> notes;
  if (exact_walls_) {
    notes = trim({tile_, agent, level_.scene, triangles, solids, *uneroded, volumes_used}, field);
    on_grid.slope_rise = on_grid.lenient().max_rise();  // so that `max_rise` is that of the links
  }
  const Outlines outlines = find_outlines(field, on_grid, notes.get());
  const Polygons polygons = find_polygons(outlines, field);
  return add_heights({tile_, on_grid, field, polygons});
}

SolidField TileBaker::find_solids(std::span<const GridTriangle> triangles) {
  if (const std::optional<GridMap>& map = level_.scene.map) {
    return run_step("tiles", context_, [&] { return solids_of(*map, tile_, context_.scratch()); });
  }
  SolidField solids = run_stage(pipeline_.voxelizer, context_, [&](const Voxelizer& stage) {
    return stage.voxelize({tile_, triangles}, context_);
  });
  verify(pipeline_.voxelizer, [&] { check_solids(solids, tile_, level_.area_names.size()); });
  return solids;
}

OpenField TileBaker::find_floors(const FilterRequest& request, bool is_first) {
  const std::size_t area_count = level_.area_names.size();
  const SolidField& solids = request.field;
  SpanAreas areas =
      run_step("open_field", context_, [&] { return areas_by_slope(request, context_.scratch()); });
  if (sketcher_ != nullptr) {
    sketcher_->spans(level_.scene.map ? "map" : pipeline_.voxelizer.label(), solids, areas);
  }
  for (const Loaded<Filter>& filter : pipeline_.filters) {
    if (level_.scene.map) break;  // a map already says where one can stand
    run_stage(filter, context_,
              [&](const Filter& stage) { stage.filter(request, areas, context_); });
    verify(filter, [&] { check_span_areas(areas, solids, area_count); });
    if (sketcher_ != nullptr) sketcher_->spans(filter.label(), solids, areas);
  }
  if (is_first && level_.face_areas.facing_down > 0) {
    back_faces_ = run_step("open_field", context_, [&] { return find_back_faces(request, areas); });
  }
  OpenField field = run_step("open_field", context_,
                             [&] { return build_open_field(request, areas, context_.scratch()); });
  context_.count("floors", field.floors().size());
  if (sketcher_ != nullptr) sketcher_->floors("open-field", field);
  return field;
}

void TileBaker::erode_and_mark(const GridAgent& agent, OpenField& field,
                               std::span<std::uint8_t> volumes_used) {
  const std::size_t area_count = level_.area_names.size();
  run_stage(pipeline_.erosion, context_, [&](const Erosion& stage) {
    stage.erode({tile_, exact_walls_ ? agent.lenient() : agent}, field, context_);
  });
  verify(pipeline_.erosion, [&] { check_floors(field, tile_, area_count); });
  if (sketcher_ != nullptr) sketcher_->floors(pipeline_.erosion.label(), field);
  for (const Loaded<Marker>& marker : pipeline_.markers) {
    run_stage(marker, context_, [&](const Marker& stage) {
      stage.mark({tile_, agent, level_.scene, level_.area_names, volumes_used, exact_walls_}, field,
                 context_);
    });
    verify(marker, [&] { check_floors(field, tile_, area_count); });
    if (sketcher_ != nullptr) sketcher_->floors(marker.label(), field);
  }
}

std::unique_ptr<WallNotes> TileBaker::trim(const TrimRequest& request, OpenField& field) {
  std::unique_ptr<WallNotes> notes =
      run_stage(pipeline_.walls, context_,
                [&](const WallFitter& stage) { return stage.trim(request, field, context_); });
  verify(pipeline_.walls, [&] { check_floors(field, tile_, level_.area_names.size()); });
  if (sketcher_ != nullptr) sketcher_->floors("trim", field);
  return notes;
}

Outlines TileBaker::find_outlines(const OpenField& field, const GridAgent& agent,
                                  const WallNotes* notes) {
  const bool may_overlap = pipeline_.regions.info.has(Capability::makes_overlap);
  const Regions regions = run_stage(pipeline_.regions, context_, [&](const RegionBuilder& stage) {
    return stage.build({tile_, agent, field}, context_);
  });
  verify(pipeline_.regions, [&] { check_regions(regions, field, tile_, may_overlap); });
  context_.count("regions", regions.ids().size());
  if (sketcher_ != nullptr) sketcher_->regions(pipeline_.regions.label(), field, regions);

  const ContoursRequest request{tile_, agent, field, regions};
  Outlines contours = run_stage(pipeline_.contours, context_, [&](const ContourTracer& stage) {
    return stage.trace(request, context_);
  });
  contours.may_overlap = may_overlap;
  verify(pipeline_.contours, [&] { check_contours(contours, request); });
  if (sketcher_ != nullptr) sketcher_->outlines(pipeline_.contours.label(), contours);

  Outlines walls = run_stage(pipeline_.walls, context_, [&](const WallFitter& stage) {
    return stage.fit({tile_, agent, field, regions, contours, notes}, context_);
  });
  walls.may_overlap = may_overlap;
  verify(pipeline_.walls, [&] { check_walls(walls, request, exact_walls_); });
  if (sketcher_ != nullptr) sketcher_->outlines(pipeline_.walls.label(), walls);

  Outlines outlines = run_stage(pipeline_.simplifier, context_, [&](const Simplifier& stage) {
    return stage.simplify({tile_, agent, walls, exact_walls_}, context_);
  });
  outlines.may_overlap = may_overlap;
  verify(pipeline_.simplifier, [&] { check_simplified(outlines, walls, request); });
  if (sketcher_ != nullptr) sketcher_->outlines(pipeline_.simplifier.label(), outlines);
  return outlines;
}

Polygons TileBaker::find_polygons(const Outlines& outlines, const OpenField& field) {
  const Polygons pieces = run_stage(pipeline_.partition, context_, [&](const Partition& stage) {
    return stage.partition({outlines, &field}, context_);
  });
  verify(pipeline_.partition, [&] { check_polygons(pieces, outlines, field); });
  if (sketcher_ != nullptr) sketcher_->polygons(pipeline_.partition.label(), pieces);

  Polygons polygons = run_stage(pipeline_.merge, context_, [&](const Merge& stage) {
    return stage.merge({pieces}, context_);
  });
  verify(pipeline_.merge, [&] { check_polygons(polygons, outlines, field); });
  if (sketcher_ != nullptr) sketcher_->polygons(pipeline_.merge.label(), polygons);
  return polygons;
}

TileMesh TileBaker::add_heights(const DetailRequest& request) {
  const Surface surface = run_stage(pipeline_.detail, context_, [&](const Detail& stage) {
    return stage.build(request, context_);
  });
  verify(pipeline_.detail, [&] { check_surface(surface, request.polygons); });
  if (sketcher_ != nullptr) sketcher_->surface(pipeline_.detail.label(), surface, request.polygons);
  return run_step("stitch", context_, [&] { return keep_tile(request, surface, exact_walls_); });
}

}  // namespace navkiln
