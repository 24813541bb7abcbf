#pragma once

#include <optional>
#include <string>

#include "pipeline.hpp"
#include "validation.hpp"

// A polygon's heights are only samples of its floor. The defaults leave so much room between
// storeys that this error cannot make them touch, but other settings do not.
namespace navkiln {

struct StoreyRisk {
  std::string advice;        // what to change so that storeys have that room
  Pairs pairs = Pairs::all;  // those that may touch
};

std::optional<StoreyRisk> storey_risk(const Config& config, const Settings& settings,
                                      const Pipeline& pipeline, const Agent& agent);

// Drops the smaller of any two polygons that touch across storeys, and warns with the advice.
void part_storeys(NavMesh& mesh, Frame frame, const StoreyRisk& risk, Context& context);

}  // namespace navkiln
