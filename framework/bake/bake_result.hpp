#pragma once

#include <chrono>
#include <navkiln/bake.hpp>

#include "settings.hpp"
#include "stage_context.hpp"

namespace navkiln {

using Clock = std::chrono::steady_clock;

inline double ms_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

// Hands over what the stages told, once the result has its meshes.
inline void add_report(Report report, const Config& config, BakeResult& result) {
  // Only with the meshes' area types is it known which costs are idle.
  result.warnings = Settings(result.meshes, config).warnings;
  result.warnings.insert(result.warnings.end(), report.warnings.begin(), report.warnings.end());
  result.stage_ms = std::move(report.milliseconds);
  result.counters = std::move(report.counters);
}

}  // namespace navkiln
