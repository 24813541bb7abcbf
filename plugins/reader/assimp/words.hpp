#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <navkiln/kit/text.hpp>
#include <navkiln/stages/reader.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace navkiln::models {

inline constexpr std::string_view blanks = " \t\r\n\x1A";

[[noreturn]] inline void fail_on_line(
    const ReadRequest& request, std::size_t offset, const std::string& problem,
    const std::string& remedy = "the file is cut short or damaged: copy or export it again") {
  const std::string_view before = request.content.substr(0, offset);
  const auto line = std::count(before.begin(), before.end(), '\n') + 1;
  throw Error(request.path + ":" + std::to_string(line) + ": " + problem, remedy);
}

template <class T>
double number_at(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(T));
  return static_cast<double>(value);
}

inline bool is_index(double number, double limit) {
  return number >= 0 && number < limit && number == std::floor(number);
}

// Takes the first word off the text. Empty if there is none.
inline std::string_view take_word(std::string_view& text) {
  const auto is_blank = [](char c) { return c <= ' ' && blanks.find(c) != std::string_view::npos; };
  const char* start = std::ranges::find_if_not(text, is_blank);
  const char* end = std::find_if(start, text.end(), is_blank);
  text = {end, text.end()};
  return {start, end};
}

// A text file as words between blanks.
class Words {
 public:
  explicit Words(const ReadRequest& request) : request_(request), rest_(request.content) {}

  // Empty at the end.
  std::string_view next() { return take_word(rest_); }

  // Gives what it skips.
  std::string_view skip_line() {
    const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(line.size());
    return line;
  }

  [[nodiscard]] std::size_t position() const { return request_.content.size() - rest_.size(); }
  [[noreturn]] void fail(const std::string& problem) const {
    fail_on_line(request_, position(), problem);
  }

 private:
  const ReadRequest& request_;
  std::string_view rest_;
};

}  // namespace navkiln::models
