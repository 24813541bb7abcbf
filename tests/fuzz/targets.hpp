#pragma once

#include <string>
#include <vector>

namespace navkiln::fuzz {

// One parser, with what is done to its result.
struct Target {
  std::string name;
  // Throws `Error` to refuse the input. Any other exception, and a `PluginError`, is a finding.
  void (*run)(const std::string& input);
  // Inputs that it accepts, for the fuzzer to start from.
  std::vector<std::string> (*seeds)();
  bool is_binary = false;
};

std::vector<Target> level_targets();
std::vector<Target> mesh_targets();
std::vector<Target> setting_targets();
std::vector<Target> request_targets();

std::vector<Target> all_targets();

// Throws if there is none of that name.
Target target_named(const std::string& name);

// The message with which the input is refused. Empty if it is accepted.
std::string refusal_of(const Target& target, const std::string& input);

}  // namespace navkiln::fuzz
