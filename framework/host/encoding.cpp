#include "encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

namespace navkiln {
namespace {

std::optional<std::string> convert(std::string_view bytes, const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;

  std::optional<std::string> text{std::in_place};
  std::array<char, 16384> buffer{};
  char* input = const_cast<char*>(bytes.data());  // iconv only reads it
  std::size_t input_left = bytes.size();
  while (text && input_left > 0) {
    char* output = buffer.data();
    std::size_t space = buffer.size();
    const bool stopped = iconv(converter, &input, &input_left, &output, &space) == SIZE_MAX;
    if (stopped && errno != E2BIG) {
      text.reset();
    } else {
      text->append(buffer.data(), output);
    }
  }
  iconv_close(converter);
  return text;
}

}  // namespace

std::optional<std::string> decode(std::string_view bytes, const char* encoding) {
  return convert(bytes, encoding, "UTF-8");
}

std::string to_utf8(std::string_view text) {
  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  if (std::all_of(text.begin(), text.end(), is_ascii) || convert(text, "UTF-8", "UTF-32LE")) {
    return std::string(text);
  }
  // Five bytes mean nothing in the code page; Latin-1 has them all.
  if (auto western = decode(text, "WINDOWS-1252")) return *western;
  return decode(text, "ISO-8859-1").value_or("");
}

}  // namespace navkiln
