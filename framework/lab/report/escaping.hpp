#pragma once

#include <string>
#include <string_view>

// Names come from users and plugins. Each of these keeps any text from being read as more than
// text.
namespace navkiln::report {

// Valid UTF-8 on one line, with no control characters.
std::string plain(std::string_view text);

// For HTML and SVG, between tags or in a quoted attribute. Line breaks stay.
std::string markup(std::string_view text);

// What a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_cell(std::string_view text);

std::string latex(std::string_view text);

// In letters, not bytes.
std::size_t width_of(std::string_view text);

// With an ellipsis in its middle, if it has more than `most` letters.
std::string shortened(std::string_view text, std::size_t most);

}  // namespace navkiln::report
