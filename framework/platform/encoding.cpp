#include "encoding.hpp"

#include <iconv.h>

#include <array>
#include <boost/nowide/utf/convert.hpp>
#include <cstdint>

#include "descriptor.hpp"

namespace navkiln {
namespace {

using namespace std::string_view_literals;

bool convert_to_utf8(const char* encoding, std::string& content) {
  std::string text(content.size() / 2 * 3, '\0');  // the most that UTF-16 can become
  char* input = content.data();
  char* output = text.data();
  std::size_t input_left = content.size();
  std::size_t space = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) throw_errno();
  iconv(converter, &input, &input_left, &output, &space);
  iconv_close(converter);
  content.assign(text.data(), output);
  return input_left == 0;
}

}  // namespace

const char* decode_marked_text(std::string& content) {
  // UTF-32LE comes first, because its mark starts like that of UTF-16LE.
  static constexpr std::array marks{
      std::pair{"\xFF\xFE\0\0"sv, "UTF-32LE"}, std::pair{"\0\0\xFE\xFF"sv, "UTF-32BE"},
      std::pair{"\xFF\xFE"sv, "UTF-16LE"}, std::pair{"\xFE\xFF"sv, "UTF-16BE"}};
  for (const auto& [mark, encoding] : marks) {
    if (content.starts_with(mark) && !convert_to_utf8(encoding, content)) return encoding;
  }
  constexpr auto mark = "\uFEFF"sv;
  std::size_t start = 0;
  while (std::string_view(content).substr(start).starts_with(mark)) start += mark.size();
  content.erase(0, start);
  return nullptr;
}

std::string valid_utf8(std::string_view text) {
  return boost::nowide::utf::convert_string<char>(text.data(), text.data() + text.size());
}

}  // namespace navkiln
