#include "text.hpp"

#include <array>
#include <boost/nowide/utf/convert.hpp>
#include <charconv>
#include <cmath>

namespace navkiln::text {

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

using boost::nowide::utf::convert_string;

std::string valid_utf8(std::string_view text) {
  return convert_string<char>(text.data(), text.data() + text.size());
}

std::string printable(std::string_view text) {
  std::u32string codes = convert_string<char32_t>(text.data(), text.data() + text.size());
  for (char32_t& code : codes) {
    const bool is_control = code < ' ' || (code >= 0x7F && code <= 0x9F);
    if (is_control || code == 0xFFFE || code == 0xFFFF) code = U'\uFFFD';
  }
  return convert_string<char>(codes.data(), codes.data() + codes.size());
}

}  // namespace navkiln::text
