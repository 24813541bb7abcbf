#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <navkiln/geometry.hpp>
#include <optional>
#include <string>
#include <string_view>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
#include <fast_float/fast_float.h>
#endif

// Words and numbers in text files. Nothing here depends on the locale.
namespace navkiln::kit {

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 200000
using fast_float::from_chars;  // that libc++ reads only whole numbers
#else
using std::from_chars;
#endif

// With those that look like a space or like nothing, and come along when one pastes from a page or
// joins two files. DOS ended a file with Ctrl-Z.
inline constexpr std::array<std::string_view, 8> spaces{" ",    "\t",     "\f",     "\v",
                                                        "\x1A", "\u00A0", "\u200B", "\uFEFF"};

// The bytes of the space that the text starts with, or 0.
inline std::size_t space_size(std::string_view text) {
  for (const std::string_view space : spaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

// Without spaces and line ends at either end.
inline std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    const auto drop = [&text](std::string_view space) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    };
    std::for_each(spaces.begin(), spaces.end(), drop);
    drop("\r");
    drop("\n");
  }
  return text;
}

// Of ASCII letters only.
inline char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter = lower_case(letter);
  return lowered;
}

// Whether the word, in either case, is that lower-case keyword.
inline bool is_keyword(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, {}, [](char letter) { return lower_case(letter); });
}

// The number that fills a word, with a point for decimals. It may be infinite or NaN.
inline std::optional<double> parse_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  double number = 0;
  const auto [stop, fault] = from_chars(word.data(), word.data() + word.size(), number);
  if (fault == std::errc::invalid_argument || stop != word.data() + word.size())
    return std::nullopt;
  if (fault != std::errc::result_out_of_range) return number;
  const bool is_tiny = word.find('-', 1) != std::string_view::npos;
  return is_tiny ? 0 : std::copysign(infinity, word.starts_with('-') ? -1 : 1);
}

// The same, as programs write it in many locales: perhaps with a decimal comma, or with U+2212 for
// a minus.
inline std::optional<double> parse_local_number(std::string_view word) {
  if (const std::optional<double> number = parse_number(word)) return number;
  std::string plain(word);
  std::replace(plain.begin(), plain.end(), ',', '.');
  constexpr std::string_view minus = "\u2212";
  for (int sign = 0; sign < 2; ++sign) {  // the number's, and the exponent's
    const std::size_t at = plain.find(minus);
    if (at != std::string::npos) plain.replace(at, minus.size(), 1, '-');
  }
  return parse_number(plain);
}

// Tells whether the commas in one file's numbers mark decimals, or may mark thousands.
class DecimalMarks {
 public:
  struct Doubt {
    std::size_t line = 0;
    std::string problem;
  };

  static constexpr const char* remedy =
      "write numbers like -1234.5, with no mark for thousands: export with the C locale, or in C# "
      "with CultureInfo.InvariantCulture";

  // Takes each word that `parse_local_number` has read.
  void notice(std::string_view word, std::size_t line) {
    const std::size_t mark = std::min(word.find('.'), word.find(','));
    if (mark == std::string_view::npos) return;
    Example& first = word[mark] == '.' ? point_ : comma_;
    if (first.word.empty()) first = {std::string(word.substr(0, longest_shown)), line};
    if (word[mark] == ',' && !may_mark_thousands(word, mark)) trust_commas();
  }

  // For a file that shows it in another way, such as by semicolons between its cells.
  void trust_commas() { commas_are_decimal_ = true; }

  // Why the numbers so far cannot be trusted, if they cannot.
  [[nodiscard]] std::optional<Doubt> doubt() const {
    if (comma_.word.empty()) return std::nullopt;
    if (!point_.word.empty()) {
      return Doubt{comma_.line, '"' + comma_.word + "\" has a comma but \"" + point_.word +
                                    "\" on line " + std::to_string(point_.line) +
                                    " has a point, so one may mark thousands"};
    }
    if (commas_are_decimal_) return std::nullopt;
    return Doubt{comma_.line,
                 "the comma in \"" + comma_.word + "\" may mark decimals or thousands"};
  }

 private:
  static constexpr std::size_t longest_shown = 40;

  struct Example {
    std::string word;
    std::size_t line = 0;
  };

  // True of "1,234", but not of "0,234", "1,23", "1234,567" or "1,2e3".
  static bool may_mark_thousands(std::string_view word, std::size_t comma) {
    const std::size_t first = word.find_first_of("0123456789");
    return first < comma && comma <= first + 3 && word[first] != '0' && word.size() == comma + 4 &&
           word.find_first_of("eE") == std::string_view::npos;
  }

  Example point_;
  Example comma_;
  bool commas_are_decimal_ = false;
};

}  // namespace navkiln::kit
