#include "scanner.hpp"

#include <algorithm>
#include <navkiln/kit/text.hpp>

#include "shared/text/text.hpp"

namespace navkiln::obj {
namespace {

constexpr bool is_blank(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v';
}

// True of all the letters of numbers and indices, so that they take the short way.
constexpr bool is_plain(char letter) { return letter > '#' && letter <= '~' && letter != '\\'; }

}  // namespace

Scanner::Scanner(const ReadRequest& request) : path_(request.path), text_(request.content) {
  // DOS tools end a file with Ctrl-Z, and some C programs write their string's terminator.
  if (text_.ends_with('\x1A') || text_.ends_with('\0')) text_.remove_suffix(1);

  const std::size_t zero = text_.find('\0');
  if (zero == std::string_view::npos) return;
  text_ = text_.substr(0, zero);
  while (!at_end()) skip_line();
  fail("this is binary data, not OBJ text",
       "export the level again as Wavefront OBJ, in ASCII or UTF-8");
}

std::string_view Scanner::next_statement() {
  if (at_ > 0) {
    // Only a backslash can make the statement go on in the next line.
    if (!is_break(peek(at_)) && find_next(backslash_, '\\') < line_end()) {
      while (!next_word().empty()) {
      }
    }
    skip_line();
  }
  for (; !at_end(); skip_line()) {
    if (const std::string_view keyword = next_word(); !keyword.empty()) return keyword;
  }
  return {};
}

std::string Scanner::name() {
  std::string name;
  for (skip_blanks(); !is_break(peek(at_)); skip_blanks()) {
    // 3ds Max calls its materials "Material #25".
    if (peek(at_) == '#' && !is_digit(peek(at_ + 1))) break;
    if (!name.empty()) name += ' ';
    name += word(false);
  }
  return name;
}

std::string Scanner::place(std::size_t line) const {
  return std::string(path_) + ":" + std::to_string(line) + ": ";
}

void Scanner::fail(const std::string& problem, const std::string& remedy) const {
  throw Error(place(line_) + problem, remedy);
}

std::string_view Scanner::word(bool ends_at_hash) {
  const std::size_t start = at_;
  for (;; ++at_) {
    const char letter = peek(at_);
    if (is_plain(letter)) continue;
    if (letter == ' ' || is_break(letter) || gap_size(at_) > 0) break;
    // Windows writes NaN as "1.#QNAN", which must not be read as 1 and a comment.
    if (letter == '#' && ends_at_hash && (at_ == start || text_[at_ - 1] != '.')) break;
  }
  return text_.substr(start, at_ - start);
}

void Scanner::skip_blanks() {
  while (peek(at_) == ' ') ++at_;
  if (is_plain(peek(at_)) || is_break(peek(at_))) return;
  while (const std::size_t size = gap_size(at_)) {
    at_ += size;
    if (is_break(text_[at_ - 1])) ++line_;
  }
}

// `found` is where the letter was found last, so that no text is searched twice.
std::size_t Scanner::find_next(std::size_t& found, char letter) const {
  if (found <= at_) found = std::min(text_.find(letter, at_), text_.size());
  return found;
}

std::size_t Scanner::line_end() {
  return std::min(find_next(line_feed_, '\n'), find_next(carriage_return_, '\r'));
}

void Scanner::skip_line() {
  if (!is_break(peek(at_))) at_ = line_end();
  if (at_end()) return;
  at_ += break_size(at_);
  ++line_;
}

// The length of the space or the line continuation that starts here, or 0.
std::size_t Scanner::gap_size(std::size_t at) const {
  const char letter = peek(at);
  if (is_blank(letter)) return 1;
  if (letter == '\\') {
    std::size_t end = at + 1;
    while (is_blank(peek(end))) ++end;
    return is_break(peek(end)) ? end + break_size(end) - at : 0;
  }
  return kit::space_size(text_.substr(at));
}

// A line ends with LF, CRLF, a lone CR, or the CRCRLF of a file that was converted twice.
std::size_t Scanner::break_size(std::size_t at) const {
  if (at == text_.size()) return 0;
  if (text_[at] == '\n') return 1;
  const std::string_view rest = text_.substr(at);
  return rest.starts_with("\r\n") ? 2 : rest.starts_with("\r\r\n") ? 3 : 1;
}

std::string in_quotes(std::string_view word) {
  constexpr std::size_t longest = 40;
  return '"' + text::printable(word.substr(0, longest)) + (word.size() > longest ? "...\"" : "\"");
}

}  // namespace navkiln::obj
