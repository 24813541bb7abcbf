#pragma once

#include <memory>
#include <navkiln/outlines.hpp>
#include <navkiln/plugin.hpp>
#include <navkiln/scene.hpp>
#include <navkiln/solid_field.hpp>
#include <span>

namespace navkiln {

struct TrimRequest {
  const Tile& tile;
  const Agent& agent;  // in level units, and not rounded
  const Scene& scene;
  std::span<const GridTriangle> triangles;  // all within 2.2 radii and two cells of the core
  const SolidField& solids;
  const OpenField& uneroded;                   // the floors before erosion and the markers
  std::span<const std::uint8_t> volumes_used;  // of the scene's: 1 if a marker applied it here
};

// Whatever a plugin's `trim` leaves for its `fit` on the same tile.
class WallNotes {
 public:
  virtual ~WallNotes() = default;
};

struct WallsRequest {
  const Tile& tile;
  const GridAgent& agent;
  const OpenField& field;
  const Regions& regions;
  const Outlines& contours;
  const WallNotes* notes = nullptr;
};

// Decides where the walls of the outlines run.
//
// Without the capability `exact_walls`, the voxels have been judged and eroded in full. With it,
// they give the agent the benefit of every doubt (`GridAgent::lenient`), and the plugin must take
// away all that is not truly free. Simplifiers then leave its walls where they are.
class WallFitter : public Stage {
 public:
  static constexpr const char* stage = "walls";
  static constexpr std::uint32_t revision = 1;

  // Only with `exact_walls`, before the regions: blocks the floors on which no point is free.
  virtual std::unique_ptr<WallNotes> trim(const TrimRequest& /*request*/, OpenField& /*field*/,
                                          Context& /*context*/) const {
    return nullptr;
  }

  // Vertices lie on the lattice of 1/1024 cell. An outline may gain a hole, or split: each new part
  // takes a region id beyond those of `regions`. Only with `exact_walls` may a tile border shrink,
  // and tiles are then joined wherever both reach it.
  virtual Outlines fit(const WallsRequest& request, Context& context) const = 0;
};

}  // namespace navkiln
