#pragma once

#include <memory>

#include "peers/recast.hpp"

namespace navkiln::peers {

// A Detour mesh whose tiles Recast bakes, in the steps of RecastDemo's tile mesh. The scene has Y
// up and starts at the origin.
class TiledMesh {
 public:
  TiledMesh(const Scene& scene, const RecastSettings& settings, int tile_cells);
  ~TiledMesh();

  // Bakes the tiles round a piece as they are, so that those which `add` swaps have neighbours.
  void prepare_round(const Scene& piece);

  // Bakes the tiles that the piece reaches again, and swaps them. Gives their number.
  std::size_t add(const Scene& piece);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace navkiln::peers
