#pragma once

#include <cstdint>
#include <navkiln/level_shells.hpp>
#include <navkiln/plugin.hpp>
#include <navkiln/scene.hpp>
#include <navkiln/solid_field.hpp>
#include <span>

namespace navkiln {

struct FilterRequest {
  const Tile& tile;
  const GridAgent& agent;
  const SolidField& field;
  const Scene& scene;  // may lack the triangles and volumes that do not reach the tile
  std::span<const std::uint32_t> scene_triangles;  // the indices of those that may touch the tile
  bool exact_walls = false;       // then the stage `walls` takes away what a filter leaves in doubt
  LevelShells* shells = nullptr;  // a bake always gives it

  // The agent for a filter that judges by voxels what exact walls judge by triangles.
  [[nodiscard]] GridAgent voxel_agent() const { return exact_walls ? agent.lenient() : agent; }
};

// The area type of each span's top, or `Area::blocked`. The first filter finds steep tops blocked.
using SpanAreas = Table<SpanId, Area>;

// Decides which span tops an agent may stand on.
class Filter : public Stage {
 public:
  static constexpr const char* stage = "filters";
  static constexpr std::uint32_t revision = 3;

  virtual void filter(const FilterRequest& request, SpanAreas& areas, Context& context) const = 0;
};

}  // namespace navkiln
