#include "encoding.hpp"

#include <boost/nowide/utf/convert.hpp>
#include <iterator>
#include <vector>

namespace navkiln {
namespace {

namespace utf = boost::nowide::utf;
using namespace std::string_view_literals;

template <class Unit>
bool convert_to_utf8(std::string& content, bool is_big_endian) {
  std::vector<Unit> units(content.size() / sizeof(Unit));
  for (std::size_t i = 0; i < units.size() * sizeof(Unit); ++i) {
    const std::size_t place =
        is_big_endian ? sizeof(Unit) - 1 - i % sizeof(Unit) : i % sizeof(Unit);
    units[i / sizeof(Unit)] |= Unit{static_cast<unsigned char>(content[i])} << 8 * place;
  }
  const bool is_whole = content.size() % sizeof(Unit) == 0;
  content.clear();
  for (auto next = units.begin(); next != units.end();) {
    const utf::code_point letter = utf::utf_traits<Unit>::decode(next, units.end());
    if (!utf::is_valid_codepoint(letter)) return false;
    utf::utf_traits<char>::encode(letter, std::back_inserter(content));
  }
  return is_whole;
}

}  // namespace

const char* decode_marked_text(std::string& content) {
  // UTF-32LE comes first, because its mark starts like that of UTF-16LE.
  if (content.starts_with("\xFF\xFE\0\0"sv)) {
    if (!convert_to_utf8<char32_t>(content, false)) return "UTF-32LE";
  } else if (content.starts_with("\0\0\xFE\xFF"sv)) {
    if (!convert_to_utf8<char32_t>(content, true)) return "UTF-32BE";
  } else if (content.starts_with("\xFF\xFE")) {
    if (!convert_to_utf8<char16_t>(content, false)) return "UTF-16LE";
  } else if (content.starts_with("\xFE\xFF")) {
    if (!convert_to_utf8<char16_t>(content, true)) return "UTF-16BE";
  }
  constexpr auto mark = "\uFEFF"sv;
  std::size_t start = 0;
  while (std::string_view(content).substr(start).starts_with(mark)) start += mark.size();
  content.erase(0, start);
  return nullptr;
}

std::string valid_utf8(std::string_view text) {
  return utf::convert_string<char>(text.data(), text.data() + text.size());
}

}  // namespace navkiln
