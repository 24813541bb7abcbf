#include "named_files.hpp"

#include <algorithm>
#include <charconv>

namespace navkiln::text {
namespace {

std::string unescaped(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    name += escape ? static_cast<char>(byte) : uri[i];
    if (escape) i += 2;
  }
  return name;
}

}  // namespace

std::filesystem::path file_at_path(const std::string& level, std::string path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  return std::filesystem::path(level).parent_path() / path;
}

std::filesystem::path file_at_uri(const std::string& level, std::string_view uri) {
  constexpr std::string_view scheme = "file://";
  if (uri.starts_with(scheme)) uri.remove_prefix(scheme.size());
  const std::filesystem::path proper = file_at_path(level, unescaped(uri));
  const std::filesystem::path literal = std::filesystem::path(level).parent_path() / uri;
  std::error_code ignored;
  return !exists(proper, ignored) && exists(literal, ignored) ? literal : proper;
}

}  // namespace navkiln::text
