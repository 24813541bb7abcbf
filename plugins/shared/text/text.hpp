#pragma once

#include <string>
#include <string_view>

// Numbers and names for text formats. Nothing here depends on the locale.
namespace navkiln::text {

// The shortest digits that read back as the same number.
void append_number(std::string& text, double number);

// The number, rounded to so many decimals, without trailing zeros.
std::string rounded(double number, int decimals);

// The text with U+FFFD for what is not UTF-8.
std::string valid_utf8(std::string_view text);

// The same, with U+FFFD for control characters too. It is one line, and safe on a terminal.
std::string printable(std::string_view text);

}  // namespace navkiln::text
