// Apart from the rest of `VersionState`, since it instantiates much that only an edit needs.
#include "version_state.hpp"

namespace navkiln::carving {

void VersionState::seal() {
  vertices.seal(vertices.pool.limit());
  corners.seal(corners.pool.limit());
  polygons.seal(polygons.pool.limit());
  passages.seal(passages.pool.limit());
  passages_from.seal(passages.size() > 0 ? polygons.size() : 0);
  lineages.seal(polygons.size());
  if (replaced.empty() && !tiled) {
    lineages = decltype(lineages)(original->lineage_view);
    islands = RangePool<IslandId>(mesh().island_count);
  }
  areas.sweep();
}

}  // namespace navkiln::carving
