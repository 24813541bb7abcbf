#pragma once

#include <memory>

#include "peers/recast.hpp"

namespace navkiln::peers {

// A level in DetourTileCache, set up as in RecastDemo's sample of temporary obstacles, with tiles
// of 48 cells. Its layers are not compressed, which makes its updates as fast as they can be.
class TileCache {
 public:
  TileCache(const Scene& scene, const RecastSettings& settings);
  ~TileCache();

  // Recast gives up on a tile where too many floors overlap. Those tiles are left empty.
  [[nodiscard]] int failed_tiles() const;

  // Each returns once the navigation mesh is up to date. The box is grown by the agent's radius,
  // which DetourTileCache leaves to its caller.
  std::uint32_t add_box(Vec3 centre, Vec3 size, double yaw_radians);
  void remove(std::uint32_t obstacle);

  // Whether there is a polygon straight above or below a point, within half a unit.
  [[nodiscard]] bool is_walkable(Vec3 point) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace navkiln::peers
