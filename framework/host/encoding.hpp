#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace navkiln {

// `bytes` as UTF-8, or nothing if they are not valid in `encoding`, a name that iconv knows.
std::optional<std::string> decode(std::string_view bytes, const char* encoding);

// Text that is not UTF-8 is taken to be in the Western code page that Windows editors save in.
std::string to_utf8(std::string_view text);

}  // namespace navkiln
