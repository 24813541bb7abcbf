#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Patterns as a POSIX shell has them, which Windows has no function for.
namespace navkiln {

// Whether a name fits a pattern with `*`, `?` and `[...]`. A backslash is a letter like any other.
bool matches_wildcard(std::string_view name, std::string_view pattern);

// The paths that such a pattern finds, in no order. `folder` is where it starts, and is no pattern.
std::vector<std::filesystem::path> expand_wildcard(const std::filesystem::path& folder,
                                                   const std::string& pattern);

}  // namespace navkiln
