#pragma once

#include <string>
#include <string_view>

namespace navkiln {

// Turns content that starts with a byte order mark into UTF-8 without one, and leaves all other as
// it is. Gives the encoding's name if the content is not valid in it, and else null.
const char* decode_marked_text(std::string& content);

// The text with U+FFFD for what is not UTF-8.
std::string valid_utf8(std::string_view text);

}  // namespace navkiln
