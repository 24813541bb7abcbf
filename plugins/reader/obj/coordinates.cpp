#include "coordinates.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>

namespace navkiln::obj {
namespace {

constexpr const char* plain_numbers =
    "write numbers like -1234.5, with spaces between them: export with the invariant culture or "
    "the C locale";

std::optional<double> parse_with_point(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error == std::errc::invalid_argument || end != word.data() + word.size()) return std::nullopt;
  if (error == std::errc::result_out_of_range) {
    const bool tiny = word.find('-', 1) != std::string_view::npos;
    return tiny ? 0 : infinity;
  }
  return value;
}

std::optional<double> parse(std::string_view word) {
  if (const std::optional<double> value = parse_with_point(word)) return value;
  const std::size_t comma = word.find(',');
  if (comma == std::string_view::npos || word.ends_with(',')) return std::nullopt;
  std::string with_point(word);
  with_point[comma] = '.';
  return parse_with_point(with_point);
}

// True of "1,234", but not of "0,234", "1,23" or "1234,567".
bool may_group_thousands(std::string_view word) {
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  const std::size_t comma = word.find(',');
  return comma >= 1 && comma <= 3 && word.size() == comma + 4 && word[0] != '0' &&
         std::all_of(word.begin() + comma + 1, word.end(), is_digit);
}

}  // namespace

bool is_number(std::string_view word) { return parse(word).has_value(); }

Vec3 CoordinateReader::vertex() {
  std::array<double, 3> values{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string_view word = scanner_.next_word();
    if (word.empty()) {
      scanner_.fail("a vertex needs 3 coordinates, and this one has " + std::to_string(i),
                    "write it as \"v X Y Z\"; if the file was cut short, export or copy it again");
    }
    values[i] = coordinate(word);
  }
  // A weight or a colour may follow. Anything else is a sign of a lost line break.
  for (auto word = scanner_.next_word(); !word.empty(); word = scanner_.next_word()) {
    if (!is_number(word)) {
      scanner_.fail(in_quotes(word) + " after a vertex is neither a weight nor a colour",
                    "put each statement on a line of its own, and start a comment with #");
    }
  }
  return {values[0], values[1], values[2]};
}

double CoordinateReader::coordinate(std::string_view word) {
  const std::optional<double> value = parse(word);
  if (value ? !std::isfinite(*value) : word.find(".#") != std::string_view::npos) {
    scanner_.fail("the coordinate " + in_quotes(word) + " is not a finite number",
                  "mend or delete that vertex in the level editor, and export again");
  }
  if (!value)
    scanner_.fail("the coordinate " + in_quotes(word) + " is not a number", plain_numbers);
  note_decimal_mark(word);
  return *value;
}

void CoordinateReader::note_decimal_mark(std::string_view word) {
  const auto* mark = std::find_if(word.begin(), word.end(),
                                  [](char letter) { return letter == '.' || letter == ','; });
  if (mark == word.end()) return;
  if (*mark == '.') {
    has_points_ = true;
  } else {
    commas_are_decimal_ = commas_are_decimal_ || !may_group_thousands(word);
    if (first_comma_.empty()) {
      first_comma_ = word;
      first_comma_line_ = scanner_.line();
    }
  }
  if (has_points_ && !first_comma_.empty()) {
    throw Error(scanner_.place(first_comma_line_) + in_quotes(first_comma_) +
                    " has a comma, but other coordinates have a decimal point",
                plain_numbers);
  }
}

void CoordinateReader::finish() const {
  if (first_comma_.empty() || commas_are_decimal_) return;
  throw Error(scanner_.place(first_comma_line_) + "the comma in " + in_quotes(first_comma_) +
                  " could mark decimals or thousands",
              plain_numbers);
}

}  // namespace navkiln::obj
