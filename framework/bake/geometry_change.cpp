#include "geometry_change.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/kit/geometry/bounds.hpp>

#include "bakery.hpp"
#include "stage_context.hpp"
#include "tile_geometry.hpp"

namespace navkiln {
namespace {

Scene scene_of(std::span<const WorldEdit> edits) {
  Scene scene;
  for (const WorldEdit& edit : edits) {
    const PartId part = scene.parts.add({{edit.name}});
    if (!edit.shape) continue;
    const auto& [vertices, triangles] = std::get<shape::Geometry>(*edit.shape);
    const VertexId first = scene.vertices.next_id();
    scene.vertices.insert(scene.vertices.end(), vertices.begin(), vertices.end());
    for (const auto& [a, b, c] : triangles)
      scene.triangles.push_back({{first + a, first + b, first + c}, part});
  }
  return scene;
}

// Each edit is the part of its place in the list. The config treats it as any object of that name.
Level level_of(std::span<const WorldEdit> edits, const Settings& placing) {
  StageContext unheard;
  Level level = prepare_level(scene_of(edits), placing, unheard);
  std::set<std::string> names(level.area_names.begin(), level.area_names.end());
  for (const WorldEdit& edit : edits) names.insert(edit.area);
  const std::vector<std::string> by_config =
      std::exchange(level.area_names, area_list(std::move(names)));
  for (std::size_t i = 0; i < edits.size(); ++i) {
    Area& area = level.part_areas[PartId(i)];
    if (area == Area::blocked) continue;
    area = find_area(level.area_names, edits[i].area.empty()
                                           ? by_config[static_cast<std::size_t>(area)]
                                           : edits[i].area);
  }
  level.part_areas.back() = Area::ground;
  hash_parts(level);
  return level;
}

class Change {
 public:
  Change(std::span<const WorldEdit> edits, const BakedLevel& base, const TileStore& before,
         LevelState& state)
      : edits_(edits),
        base_(base),
        layout_(base.layout),
        before_(before),
        state_(state),
        added_(level_of(edits, base.placing)) {
    for (const WorldEdit& edit : edits) names_.insert(edit.name);
  }

  GeometryChange make(carving::Budget& budget, Context& context) && {
    require_room(budget);
    const Tiling tiling(added_, layout_);
    std::set<TileKey> keys = note_parts(context);
    for (const TileFaces& tile : tiling.tiles()) keys.insert(tile.tally.key);
    for (const TileKey key : keys) {
      if (!change_tile(key, tiling.faces_in(key))) continue;
      const std::shared_ptr<const TileLevel>& level = state_.tiles.find(key)->level;
      if (level) budget.spend(steps_for_a_column * cost_of(level->faces.tally, layout_));
      change_.tiles.insert(key);
    }
    state_.amount.add(added_.amount);
    require_same_grid();
    if (!is_welded_) change_.welded.clear();
    return std::move(change_);
  }

 private:
  // Before any triangle is sorted into tiles, which takes long for a huge one.
  void require_room(carving::Budget& budget) {
    if (added_.scene.triangles.empty()) return;
    state_.bounds.add(added_.face_areas.bounds);
    Level extent{.face_areas = added_.face_areas};
    extent.face_areas.bounds = state_.bounds;
    static_cast<void>(base_.recipe.layout_for(extent));  // it refuses a level that is too large
    const double cell = layout_.grid().cell;
    double most = 0;
    for (const SceneTriangle& triangle : added_.scene.triangles) {
      const std::array<Vec3, 3> corners = corners_of(added_.scene, triangle);
      const double across = ground_distance({}, kit::bounds_of(corners).size());
      most = std::max(most, std::abs(turn(corners[0], corners[1], corners[2])) / (2 * cell * cell) +
                                across / cell);
    }
    carving::Budget(budget).spend(steps_for_a_column * static_cast<std::uint64_t>(most));
  }

  // A level that is very far out counts its cells from near its middle. Only where that could have
  // moved is its extent measured again.
  void require_same_grid() {
    const auto suits = [&](Vec3 middle) {
      return base_.recipe.layout_round(middle).grid().origin == layout_.grid().origin;
    };
    if (suits(state_.bounds.low) && suits(state_.bounds.high)) return;
    const TileStore store(base_.tiles, state_.tiles);
    Bounds bounds;
    for (const TileKey key :
         store.keys_in(layout_.key_at(state_.bounds.low), layout_.key_at(state_.bounds.high))) {
      if (const auto tile = store.level(key)) bounds.add(tile->faces.tally.bounds);
    }
    if (bounds.empty()) return;
    state_.bounds = bounds;
    if (suits(lerp(bounds.low, bounds.high, 0.5))) return;
    throw Error("these edits move the level's middle too far from where it was baked",
                "make them in the level, and bake it again");
  }

  // Gives the tiles in which the names may have had triangles.
  std::set<TileKey> note_parts(Context& context) {
    std::vector<Bounds> boxes(edits_.size());
    std::vector<FaceAreas> faces(edits_.size());
    for (std::size_t i = 0; i < added_.scene.triangles.size(); ++i) {
      const SceneTriangle& triangle = added_.scene.triangles[i];
      boxes[triangle.part.value].add(kit::bounds_of(corners_of(added_.scene, triangle)));
      faces[triangle.part.value].facing_up += added_.facings[i].slope < 8500 ? 1 : 0;
      faces[triangle.part.value].facing_down += added_.facings[i].slope > 9500 ? 1 : 0;
    }
    std::set<TileKey> keys;
    for (std::size_t i = 0; i < edits_.size(); ++i) {
      const std::string& name = edits_[i].name;
      if (edits_[i].shape && boxes[i].empty()) {
        context.warn(
            fmt::format("the geometry \"{}\" adds nothing: its triangles have no area, or "
                        "input.exclude names it",
                        name));
      } else if (faces[i].facing_down > 0 && faces[i].facing_up == 0) {
        context.warn(
            fmt::format("the geometry \"{}\" faces down, so it is a ceiling and no floor\n"
                        "for a floor, list each triangle's corners counter-clockwise from above",
                        name));
      }
      const Bounds old = bounds_of_part(name);
      state_.parts.set(name, boxes[i].empty() && !base_.outline.parts.contains(name)
                                 ? nullptr
                                 : std::make_shared<const EditedPart>(EditedPart{name, boxes[i]}));
      for (const Bounds& box : {old, boxes[i]}) {
        if (!box.empty()) change_.regions.push_back(box);
      }
      if (old.empty()) continue;
      const Bounds reach = old.grown({layout_.margin(), 0, layout_.margin()});
      keys.merge(before_.keys_in(layout_.key_at(reach.low), layout_.key_at(reach.high)));
    }
    return keys;
  }

  [[nodiscard]] Bounds bounds_of_part(const std::string& name) const {
    if (const EditedPart* part = state_.parts.find(name)) return part->bounds;
    const auto baked = base_.outline.parts.find(name);
    return baked != base_.outline.parts.end() ? baked->second : Bounds();
  }

  // False if it stays as it is.
  bool change_tile(TileKey key, const TileFaces* more) {
    static const Level nothing;
    const std::shared_ptr<const TileLevel> tile = before_.level(key);
    const Level& old = tile ? tile->level : nothing;
    std::set<std::string> areas(old.area_names.begin(), old.area_names.end());
    areas.insert(added_.area_names.begin(), added_.area_names.end());
    Level level{.area_names = area_list(std::move(areas))};

    std::vector<Vec3> corners = keep_others(key, old, level);
    const std::size_t kept = level.scene.triangles.size();
    if (more == nullptr && kept == old.scene.triangles.size()) return false;
    FaceCopier copier(added_, level);
    for (std::size_t place = 0; more != nullptr && place < more->triangles.size(); ++place) {
      copier.copy(more->triangles[place]);
      std::ranges::copy(more->corners(place), std::back_inserter(corners));
    }
    find_welds(key, level.scene, kept, std::move(corners));

    EditedTile edited{key};
    if (!level.scene.triangles.empty()) {
      edited.level =
          std::make_shared<const TileLevel>(key, std::move(level), base_.outline.level, layout_);
    }
    state_.tiles.set(key, std::make_shared<const EditedTile>(std::move(edited)));
    return true;
  }

  // Copies the triangles of other names, and gives the corners of the rest.
  std::vector<Vec3> keep_others(TileKey key, const Level& old, Level& level) {
    Table<PartId, std::uint8_t> goes;
    for (const Part& part : old.scene.parts) {
      goes.add(
          std::ranges::any_of(part.names, [&](const auto& name) { return names_.contains(name); })
              ? 1
              : 0);
    }
    std::vector<Vec3> removed;
    FaceCopier copier(old, level);
    for (std::uint32_t i = 0; i < old.scene.triangles.size(); ++i) {
      const SceneTriangle& triangle = old.scene.triangles[i];
      if (goes[triangle.part] == 0) {
        copier.copy(i);
        continue;
      }
      const auto [a, b, c] = corners_of(old.scene, triangle);
      removed.insert(removed.end(), {a, b, c});
      if (layout_.key_at(a) == key)
        state_.amount.add(Amount::of(turn(a, b, c) / 2, layout_.grid().cell), -1);
    }
    return removed;
  }

  // The first `kept` triangles were there before.
  void find_welds(TileKey key, const Scene& scene, std::size_t kept, std::vector<Vec3> corners) {
    const double cell = layout_.grid().cell;
    const Bounds near = kit::bounds_of(corners).grown({cell, cell, cell});
    const auto place_of = [&](Vec3 corner) {
      const Vec3 point = in_quanta(corner, cell);
      return std::tuple(point.x, point.y, point.z);
    };
    std::ranges::sort(corners, {}, place_of);
    const auto is_shared = [&](Vec3 corner) {
      return near.touches({corner, corner}) &&
             std::ranges::binary_search(corners, place_of(corner), {}, place_of);
    };
    for (std::uint32_t i = 0; i < scene.triangles.size(); ++i) {
      if (i < kept && std::ranges::none_of(corners_of(scene, scene.triangles[i]), is_shared))
        continue;
      change_.welded.emplace_back(key, i);
      is_welded_ = is_welded_ || i < kept;
    }
  }

  std::span<const WorldEdit> edits_;
  const BakedLevel& base_;
  const TileLayout& layout_;
  const TileStore& before_;
  LevelState& state_;
  const Level added_;
  std::set<std::string> names_;
  GeometryChange change_;
  bool is_welded_ = false;
};

}  // namespace

GeometryChange change_geometry(std::span<const WorldEdit> edits, const BakedLevel& base,
                               const TileStore& before, LevelState& state, carving::Budget& budget,
                               Context& context) {
  return Change(edits, base, before, state).make(budget, context);
}

}  // namespace navkiln
