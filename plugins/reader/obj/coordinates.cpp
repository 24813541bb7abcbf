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

// A comma at the end is one between the items of a list.
std::optional<double> parse(std::string_view word) {
  return word.ends_with(',') ? std::nullopt : kit::parse_local_number(word);
}

}  // namespace

bool is_number(std::string_view word) { return parse(word).has_value(); }

Vec3 CoordinateReader::vertex() {
  std::array<double, 3> values{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (read_plain(values[i])) continue;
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

// Nearly all coordinates are finite, and written as in C.
bool CoordinateReader::read_plain(double& value) {
  const std::string_view word = scanner_.next_word_if([&](const char* first, const char* last) {
    const auto [stop, error] = kit::from_chars(first, last, value);
    return error == std::errc() && std::isfinite(value) ? stop : first;
  });
  if (!has_plain_point_) {
    has_plain_point_ = std::ranges::count(word, '.') > 0;
    if (has_plain_point_) marks_.notice(word, scanner_.line());
  }
  return !word.empty();
}

double CoordinateReader::coordinate(std::string_view word) {
  const std::optional<double> value = parse(word);
  if (value ? !std::isfinite(*value) : word.find(".#") != std::string_view::npos) {
    scanner_.fail("the coordinate " + in_quotes(word) + " is not a finite number",
                  "mend or delete that vertex in the level editor, and export again");
  }
  if (!value)
    scanner_.fail("the coordinate " + in_quotes(word) + " is not a number", plain_numbers);
  marks_.notice(word, scanner_.line());
  return *value;
}

void CoordinateReader::finish() const {
  if (const auto doubt = marks_.doubt()) {
    throw Error(scanner_.place(doubt->line) + doubt->problem, kit::DecimalMarks::remedy);
  }
}

}  // namespace navkiln::obj
