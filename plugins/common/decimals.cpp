#include "common/decimals.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

namespace navkiln::kit {
namespace {

std::optional<double> parse(std::string_view word) {
  std::string text(word);
  std::replace(text.begin(), text.end(), ',', '.');
  text.erase(0, text.find_first_not_of(' '));
  text.erase(text.find_last_not_of(' ') + 1);
  // .NET writes U+2212 for a minus in some locales.
  constexpr std::string_view minus_sign = "\u2212";
  for (auto at = text.find(minus_sign); at != std::string::npos; at = text.find(minus_sign)) {
    text.erase(at + 1, minus_sign.size() - 1)[at] = '-';
  }
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  double number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || stop != text.data() + text.size() || std::isnan(number)) return {};
  return number;
}

// Like the comma in "1,234".
bool may_group_thousands(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_of("0123456789,"), word.size()));
  const std::size_t comma = word.find(',');
  return comma >= 1 && comma <= 3 && word.front() != '0' && word.size() == comma + 4 &&
         word.find_first_of("eE") == std::string_view::npos;
}

bool has(std::string_view word, char mark) { return word.find(mark) != std::string_view::npos; }

}  // namespace

void Decimals::notice(std::string_view word) {
  if (!has_points_ && has(word, '.')) has_points_ = parse(word).has_value();
  if (!commas_are_decimal_ && has(word, ',')) {
    commas_are_decimal_ = parse(word) && !may_group_thousands(word);
  }
}

std::optional<double> Decimals::read(std::string_view word) const {
  if (has(word, ',') && (has_points_ || !commas_are_decimal_)) return std::nullopt;
  return parse(word);
}

const char* Decimals::remedy(std::string_view word) {
  return has(word, ',') ? "a comma here could mark decimals or thousands: write numbers like "
                          "1234.5, in C# with CultureInfo.InvariantCulture"
                        : "if the file was cut short or edited, export it again";
}

}  // namespace navkiln::kit
