#pragma once

#include <optional>
#include <string_view>

namespace navkiln::kit {

// Reads the numbers of one file, whose decimals follow either a point or, as C# writes them in
// many locales, a comma. Where a mark could group thousands instead, there is no number.
class Decimals {
 public:
  // Learns the file's habit. Show it every word before reading any.
  void notice(std::string_view word);

  // Infinity counts as a number.
  [[nodiscard]] std::optional<double> read(std::string_view word) const;

  // What to do about a word that `read` refuses.
  static const char* remedy(std::string_view word);

 private:
  bool has_points_ = false;
  bool commas_are_decimal_ = false;
};

}  // namespace navkiln::kit
