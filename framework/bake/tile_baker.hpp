#pragma once

#include <span>
#include <vector>

#include "back_faces.hpp"
#include "level.hpp"
#include "pipeline.hpp"
#include "sketch.hpp"
#include "tile_mesh.hpp"

namespace navkiln {

// Takes one tile through the stages.
class TileBaker {
 public:
  // With `check`, what each stage returns is validated.
  TileBaker(const Pipeline& pipeline, const Level& level, const Settings& settings,
            const Tile& tile, LevelShells& shells, bool check, StageContext& context)
      : pipeline_(pipeline),
        level_(level),
        settings_(settings),
        tile_(tile),
        shells_(shells),
        check_(check),
        context_(context),
        volumes_used_(level.scene.volumes.size(), 0, context.scratch()) {}

  // Shows each step to a sketcher. There is one for each agent.
  void show_to(TileSketcher* sketchers) { sketcher_ = sketchers; }

  // One mesh for each agent. `scene_triangles` has the index in the scene of each of `triangles`.
  std::vector<TileMesh> bake(std::span<const GridTriangle> triangles,
                             std::span<const std::uint32_t> scene_triangles);

  // Of the scene's volumes, those that reached a floor of any agent have 1.
  [[nodiscard]] std::span<const std::uint8_t> volumes_used() const { return volumes_used_; }

  // Those that the first agent met.
  [[nodiscard]] std::vector<BackFace> take_back_faces() { return std::move(back_faces_); }

 private:
  SolidField find_solids(std::span<const GridTriangle> triangles);
  TileMesh bake_for(const Agent& agent, std::span<const GridTriangle> triangles,
                    const SolidField& solids);
  OpenField find_floors(const FilterRequest& request, bool is_first);
  void erode_and_mark(const GridAgent& agent, OpenField& field,
                      std::span<std::uint8_t> volumes_used);
  std::unique_ptr<WallNotes> trim(const TrimRequest& request, OpenField& field);
  Outlines find_outlines(const OpenField& field, const GridAgent& agent, const WallNotes* notes);
  Polygons find_polygons(const Outlines& outlines, const OpenField& field);
  TileMesh add_heights(const DetailRequest& request);

  template <class StageType, class Check>
  void verify(const Loaded<StageType>& plugin, Check check) const;

  const Pipeline& pipeline_;
  const Level& level_;
  const Settings& settings_;
  Tile tile_;  // after the voxelizer, the current agent's
  LevelShells& shells_;
  std::span<const std::uint32_t> scene_triangles_;
  bool exact_walls_ = false;  // for the current agent
  bool check_;
  StageContext& context_;
  Array<std::uint8_t> volumes_used_;
  std::vector<BackFace> back_faces_;
  TileSketcher* sketcher_ = nullptr;  // the current agent's, if there is a dump
};

}  // namespace navkiln
