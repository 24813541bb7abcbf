#include "common/text.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace navkiln::kit {
namespace {

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  // 0 if the bytes are not UTF-8
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return {lead, 1};
  if (size == 1 || size > 4 || size > text.size()) return {};
  char32_t code = lead & (0x7FU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xC0) != 0x80) return {};
    code = code << 6 | (next & 0x3F);
  }
  constexpr std::array<char32_t, 5> least_of_size{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < least_of_size[size] || code > 0x10FFFF || surrogate) return {};
  return {code, size};
}

std::string keep_characters(std::string_view text, bool (*keep)(char32_t)) {
  std::string kept;
  while (!text.empty()) {
    const auto [code, size] = first_character(text);
    kept += size > 0 && keep(code) ? text.substr(0, size) : "\xEF\xBF\xBD";
    text.remove_prefix(size > 0 ? size : 1);
  }
  return kept;
}

}  // namespace

void append_number(std::string& text, double number) {
  // Adding zero turns -0 into 0.
  std::array<char, 32> digits{};
  const double size = std::abs(number);
  const auto format = size == 0 || (size >= 1e-5 && size < 1e15) ? std::chars_format::fixed
                                                                 : std::chars_format::scientific;
  text.append(
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0, format).ptr);
}

std::string rounded(double number, int decimals) {
  const double scale = std::pow(10.0, decimals);
  std::string text;
  append_number(text, std::round(number * scale) / scale);
  return text;
}

std::string valid_utf8(std::string_view text) {
  return keep_characters(text, [](char32_t) { return true; });
}

std::string printable(std::string_view text) {
  return keep_characters(text, [](char32_t code) {
    return code >= ' ' && (code < 0x7F || code > 0x9F) && code != 0xFFFE && code != 0xFFFF;
  });
}

std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

}  // namespace navkiln::kit
