#pragma once

#include "level.hpp"
#include "pipeline.hpp"

namespace navkiln {

// Shows the mesh to a pass, and makes the changes that it asks for. Returns those.
MeshChanges run_pass(const Loaded<Pass>& pass, const Level& level, const Settings& settings,
                     NavMesh& mesh, StageContext& context);

}  // namespace navkiln
