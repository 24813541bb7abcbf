#pragma once

#include <nlohmann/json.hpp>

#include "process.hpp"

namespace navkiln::bench {

// Gives the end of what it has printed. If it fails, the error calls it `what`.
std::string run_child(const Command& command, const Mailbox& mailbox, const std::string& what);

// Runs this program again with `flag`, and gives what it puts in the place of `job` in its mailbox.
nlohmann::json ask_child(const char* flag, const nlohmann::json& job);

}  // namespace navkiln::bench
