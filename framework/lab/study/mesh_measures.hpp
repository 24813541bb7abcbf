#pragma once

#include <navkiln/mesh_set.hpp>

#include "job.hpp"
#include "tasks.hpp"

// Each returns figures under the keys of measures.hpp.
namespace navkiln::study {

Figures measure_shapes(const NavMesh& mesh);

// Coverage, height error and, if the reference has the bare agent's mesh, clearance.
Figures measure_against(const NavMesh& mesh, const MeshSet& reference);

// Bakes once more, and looks at what the regions stage returns.
Figures measure_regions(const LoadedLevel& level, const Job& job);

}  // namespace navkiln::study
