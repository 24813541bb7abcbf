#pragma once

#include <set>

#include "cell_map.hpp"

namespace navkiln::decomposition {

// The cells that obstacles overlap, and the boundary of the ground that is left of them.
struct Damage {
  std::set<CellId> cells;
  Boundary boundary;
};

// Its work depends on the edits of `version`, and not on the size of the mesh.
Damage find_damage(const CellMap& map, const MeshQueries& version);

}  // namespace navkiln::decomposition
