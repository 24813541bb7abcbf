#pragma once

#include "peers/recast.hpp"

namespace navkiln::bench {

// The same settings with the widest cell at which Recast opens a door of 1.1 times the agent's
// width, in all of twenty poses. Throws if none does.
peers::RecastSettings with_cell_for_doors(peers::RecastSettings settings);

}  // namespace navkiln::bench
