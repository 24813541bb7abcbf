#pragma once

#include <nlohmann/json.hpp>

namespace navkiln::bench {

// Runs this program again with `flag`, and gives what it puts in the place of `job` in its mailbox.
nlohmann::json ask_child(const char* flag, const nlohmann::json& job);

}  // namespace navkiln::bench
