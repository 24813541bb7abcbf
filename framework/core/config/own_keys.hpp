#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "value.hpp"

namespace navkiln {

// A config key that belongs to no plugin. Configs are checked against these, and
// docs/reference.md is generated from them.
struct OwnKey {
  std::string key;   // in full, such as "agent.radius"
  std::string type;  // in words, such as "number"
  Range range;       // of numbers
  Names choices;     // of a text
  std::string help;
};

const std::vector<OwnKey>& own_keys();
const OwnKey& own_key(std::string_view key);

}  // namespace navkiln
