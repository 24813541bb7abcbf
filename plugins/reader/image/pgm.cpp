// Netpbm's grey images. stb reads neither the ASCII kind nor a white other than 255 or 65535.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <navkiln/kit/text.hpp>

#include "pixels.hpp"
#include "shared/text/text.hpp"

namespace navkiln::image {
namespace {

constexpr std::string_view blanks = " \t\r\n\v\f\x1A";  // DOS ended a file with Ctrl-Z
constexpr std::string_view word_ends = " \t\r\n\v\f\x1A#";

class Parser {
 public:
  explicit Parser(const ReadRequest& file) : file_(file), rest_(file.content) {
    rest_.remove_prefix(kit::space_size(rest_));
  }

  std::string_view next_word() {
    skip_to(rest_.find_first_not_of(blanks));
    while (rest_.starts_with('#')) {
      skip_to(rest_.find_first_of("\r\n"));
      skip_to(rest_.find_first_not_of(blanks));
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of(word_ends));
    skip_to(word.size());
    return word;
  }

  Pixels parse() && {
    const bool binary = next_word() == "P5";
    pixels_.width = header_number("the width", INT_MAX);
    pixels_.height = header_number("the height", INT_MAX);
    pixels_.white = header_number("the largest value", UINT16_MAX);
    count_ = static_cast<std::size_t>(pixels_.width) * pixels_.height;
    pixels_.shades.reserve(std::min(count_, rest_.size()));
    if (binary) {
      read_bytes();
    } else {
      read_words();
    }
    return std::move(pixels_);
  }

 private:
  void skip_to(std::size_t offset) { rest_.remove_prefix(std::min(offset, rest_.size())); }

  [[noreturn]] void fail(const std::string& problem, const std::string& remedy) const {
    const std::string_view read = file_.content.substr(0, file_.content.size() - rest_.size());
    const auto lines = std::max(std::count(read.begin(), read.end(), '\n'),
                                std::count(read.begin(), read.end(), '\r'));
    throw Error(fmt::format("{}:{}: {}", file_.path, lines + 1, problem), remedy);
  }

  [[noreturn]] void fail_cut_short(std::size_t pixels) const {
    throw Error(fmt::format("{}: the image ends at byte {}, after {} of its {} rows", file_.path,
                            file_.content.size(), pixels / pixels_.width, pixels_.height),
                "it may be cut short: copy it again, or mend its width and height");
  }

  int number_in(std::string_view word, std::string_view role, int least, int most) const {
    int number = -1;
    const char* end = std::from_chars(word.data(), word.data() + word.size(), number).ptr;
    if (end != word.data() + word.size() || number < least || number > most) {
      fail(fmt::format("{} is \"{}\"", role, text::printable(word.substr(0, 40))),
           fmt::format("it must be a whole number from {} to {}", least, most));
    }
    return number;
  }

  int header_number(std::string_view role, int most) {
    const std::string_view word = next_word();
    if (word.empty()) {
      fail(fmt::format("the file ends before {}", role), "it is cut short: copy it again");
    }
    return number_in(word, role, 1, most);
  }

  void read_words() {
    for (std::size_t i = 0; i < count_; ++i) {
      const std::string_view word = next_word();
      if (word.empty()) fail_cut_short(i);
      pixels_.shades.push_back(number_in(word, "a pixel", 0, static_cast<int>(pixels_.white)));
    }
    if (!next_word().empty()) {
      fail(
          fmt::format("the image has more than its {} by {} pixels", pixels_.width, pixels_.height),
          "mend its width and height");
    }
  }

  void read_bytes() {
    const std::size_t depth = pixels_.white > UINT8_MAX ? 2 : 1;
    if (rest_.starts_with('#')) skip_to(rest_.find_first_of("\r\n"));
    // One blank ends the header, and the first pixel may look like another. CRLF is one line end
    // only where the bytes would otherwise be too many.
    skip_to(rest_.starts_with("\r\n") && rest_.size() - 2 >= count_ * depth ? 2 : 1);
    if (rest_.size() / depth < count_) fail_cut_short(rest_.size() / depth);
    for (std::size_t i = 0; i < count_; ++i) {
      std::uint32_t shade = 0;
      for (const unsigned char byte : rest_.substr(i * depth, depth)) shade = shade << 8 | byte;
      if (shade > pixels_.white) {
        throw Error(fmt::format("{}: a pixel in row {} is {}, above the largest value of {}",
                                file_.path, i / pixels_.width + 1, shade, pixels_.white),
                    "mend the header, or save the image again");
      }
      pixels_.shades.push_back(shade);
    }
    skip_to(count_ * depth);
    if (const std::string_view more = next_word(); !more.empty() && more != "P5") {
      throw Error(fmt::format("{}: the image has more bytes than its {} by {} pixels take",
                              file_.path, pixels_.width, pixels_.height),
                  "a change of line ends may have damaged it: copy it again, as binary");
    }
  }

  const ReadRequest& file_;
  std::string_view rest_;
  std::size_t count_ = 0;
  Pixels pixels_;
};

}  // namespace

bool is_pgm(std::string_view content) {
  const ReadRequest start{.content = content.substr(0, 1024)};
  const std::string_view magic = Parser(start).next_word();
  return magic == "P2" || magic == "P5";
}

Pixels decode_pgm(const ReadRequest& file) { return Parser(file).parse(); }

}  // namespace navkiln::image
