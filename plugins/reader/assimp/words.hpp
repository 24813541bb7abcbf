#pragma once

#include <algorithm>
#include <charconv>
#include <navkiln/stages/reader.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace navkiln::assimp {

inline constexpr std::string_view blanks = " \t\r\n\x1A";

[[noreturn]] inline void fail_on_line(const ReadRequest& request, std::size_t offset,
                                      const std::string& problem) {
  const std::string_view before = request.content.substr(0, offset);
  const auto line = std::count(before.begin(), before.end(), '\n') + 1;
  throw Error(request.path + ":" + std::to_string(line) + ": " + problem,
              "the file is cut short or damaged: copy or export it again");
}

// A comma counts as the decimal mark: these formats have no other use for one.
inline std::optional<double> number_in(std::string_view word) {
  std::string text(word.substr(word.starts_with('+') ? 1 : 0));
  std::replace(text.begin(), text.end(), ',', '.');
  double number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// A text file as words between blanks.
class Words {
 public:
  explicit Words(const ReadRequest& request) : request_(request) {}

  // Empty at the end.
  std::string_view next() {
    const std::string_view text = request_.content;
    const std::size_t start = std::min(text.find_first_not_of(blanks, at_), text.size());
    at_ = std::min(text.find_first_of(blanks, start), text.size());
    return text.substr(start, at_ - start);
  }

  void skip_line() {
    at_ = std::min(request_.content.find_first_of("\r\n", at_), request_.content.size());
  }

  [[nodiscard]] std::size_t position() const { return at_; }
  [[noreturn]] void fail(const std::string& problem) const { fail_on_line(request_, at_, problem); }

 private:
  const ReadRequest& request_;
  std::size_t at_ = 0;
};

}  // namespace navkiln::assimp
