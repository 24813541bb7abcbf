#pragma once

#include <string>
#include <vector>

#include "pipeline.hpp"

// A polygon's heights are only samples of its floor. The defaults leave so much room between
// storeys that this error cannot make them touch, but other settings do not.
namespace navkiln {

// What to change so that storeys have that room. Empty if they have it.
std::string storey_room_advice(const Config& config, const Settings& settings,
                               const Pipeline& pipeline, const Agent& agent);

// Drops the smaller of any two polygons that touch across storeys, and warns with the advice.
// Gives the centres of those.
std::vector<Vec3> part_storeys(NavMesh& mesh, Frame frame, const std::string& advice,
                               Context& context);

}  // namespace navkiln
