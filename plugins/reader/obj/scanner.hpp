#pragma once

#include <cstddef>
#include <navkiln/stages/reader.hpp>
#include <string>
#include <string_view>

namespace navkiln::obj {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_control(char letter) { return static_cast<unsigned char>(letter) < ' '; }
constexpr bool is_break(char letter) { return letter == '\n' || letter == '\r'; }

// Cuts an OBJ file into statements and words. It hides line endings, continued lines and comments.
class Scanner {
 public:
  explicit Scanner(const ReadRequest& request);

  // Skips what is left of this statement, and gives the next one's keyword. Empty at the end.
  std::string_view next_statement();

  // Empty at the end of the statement.
  std::string_view next_word() {
    if (is_break(peek(at_))) return {};
    skip_blanks();
    return word(true);
  }

  // The next word, if `parse(first, last)` stops just where it ends. That spares finding its end
  // first. Otherwise it is empty, and the word is left for `next_word`.
  template <class Parse>
  std::string_view next_word_if(Parse parse) {
    while (peek(at_) == ' ') ++at_;
    const char* const first = text_.data() + at_;
    const char* const last = text_.data() + text_.size();
    const char* const stop = parse(first, last);
    if (stop == last || (*stop != ' ' && !is_break(*stop))) return {};
    at_ += static_cast<std::size_t>(stop - first);
    return {first, stop};
  }

  // The rest of the statement, with single spaces between its words.
  std::string name();

  [[nodiscard]] bool at_end() const { return at_ == text_.size(); }
  [[nodiscard]] std::size_t line() const { return line_; }

  // "file:line: ", to start a message.
  [[nodiscard]] std::string place(std::size_t line) const;
  [[noreturn]] void fail(const std::string& problem, const std::string& remedy) const;

 private:
  void skip_blanks();
  void skip_line();
  std::size_t line_end();
  std::size_t find_next(std::size_t& found, char letter) const;
  [[nodiscard]] std::size_t gap_size(std::size_t at) const;
  [[nodiscard]] std::size_t break_size(std::size_t at) const;
  [[nodiscard]] char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\n'; }
  std::string_view word(bool ends_at_hash);

  std::string_view path_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  std::size_t line_feed_ = 0;
  std::size_t carriage_return_ = 0;
  std::size_t backslash_ = 0;
};

// A word in quotes, short enough and clean enough for a message.
std::string in_quotes(std::string_view word);

}  // namespace navkiln::obj
