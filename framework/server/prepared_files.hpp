#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace navkiln::server {

// What a map's planner has saved, by agent. For an agent that has no file, it prepares as usual.
using PreparedFiles = std::map<std::string, std::filesystem::path>;

}  // namespace navkiln::server
