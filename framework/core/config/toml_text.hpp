#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "value.hpp"

namespace navkiln {

// `source` names the text in errors, and `folder` is what its paths are relative to.
Value parse_toml(std::string_view text, const std::string& source,
                 const std::filesystem::path& folder = {});

// The table that "agent.radius=0.4" stands for.
Value parse_assignment(const std::string& assignment);

// Pieces of TOML, each on one line. A number has the fewest digits that read back the same.
std::string toml_key(std::string_view name);
std::string toml_text(std::string_view text);
std::string toml_texts(const Names& texts);
std::string toml_number(double number);
std::string toml_list(const Names& written_items);
std::string toml_value(const Value& value);

}  // namespace navkiln
