#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace navkiln {

using Names = std::vector<std::string>;

bool contains(const Names& names, std::string_view name);

// Appends each of `more` that is not empty and not there yet.
void add_new(Names& names, const Names& more);

// Such as "a, b or c".
std::string join(const Names& names, std::string_view last_word = "and");

// The text as one word of a shell's command line.
std::string shell_word(const std::string& text);

// The name that `written` is most likely a slip for, if any is near enough.
std::optional<std::string> nearest_name(std::string_view written, const Names& names);

// `did you mean "NAME"? `, ready to start a remedy; or nothing.
std::string did_you_mean(std::string_view written, const Names& names);

}  // namespace navkiln
