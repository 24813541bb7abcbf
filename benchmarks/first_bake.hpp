#pragma once

#include <navkiln/config.hpp>
#include <string>
#include <vector>

#include "peers/recast.hpp"

namespace navkiln::bench {

// One bake of one of the typical levels, on one thread.
struct BakeJob {
  std::string data_dir;
  std::string level;
  std::string preset;
  std::vector<std::string> settings;
  peers::RecastSettings::Regions recast_regions = peers::RecastSettings::Regions::watershed;
  bool by_recast = false;

  [[nodiscard]] Config config() const;
};

// In a new process, whose memory has never been touched, as when a user runs a baker.
double first_bake_ms(const BakeJob& job);

// That process is this program with this flag, which calls `bake_for_parent`.
inline constexpr const char* first_bake_flag = "--first-bake";
void bake_for_parent();

}  // namespace navkiln::bench
