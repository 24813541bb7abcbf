#include "material_files.hpp"

#include <fstream>
#include <iomanip>
#include <sstream>

#include "common/named_files.hpp"
#include "common/text.hpp"

namespace navkiln::obj {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored);
}

bool names_a_texture(const std::string& keyword) {
  return keyword.starts_with("map_") || keyword == "bump" || keyword == "disp" ||
         keyword == "decal" || keyword == "refl" || keyword == "norm";
}

// Options come before the name, and the name may have spaces.
fs::path texture_in(const fs::path& library, std::string words) {
  for (int skipped = 0; skipped < 64 && !is_file(kit::file_at_path(library, words)); ++skipped) {
    const std::size_t next = words.find_first_not_of(" \t", words.find_first_of(" \t"));
    if (next == std::string::npos) break;
    words.erase(0, next);
  }
  return kit::file_at_path(library, words);
}

void add_library(const fs::path& library, std::vector<std::string>& files) {
  constexpr std::uintmax_t largest = 16 << 20;
  files.push_back(library.string());
  std::error_code ignored;
  if (!is_file(library) || fs::file_size(library, ignored) > largest) return;
  std::ifstream text(library);
  for (std::string keyword, rest; text >> keyword && std::getline(text, rest);) {
    rest.erase(rest.find_last_not_of(" \t\r") + 1);
    rest.erase(0, rest.find_first_not_of(" \t"));
    if (rest.empty() || !names_a_texture(kit::lower_case(keyword))) continue;
    files.push_back(texture_in(library, rest).string());
  }
}

}  // namespace

// The format parts several names by spaces, but tools write one name that has them.
void add_material_files(const std::string& level, const std::string& names,
                        std::vector<std::string>& files) {
  if (const fs::path whole = kit::file_at_path(level, names); is_file(whole)) {
    add_library(whole, files);
    return;
  }
  std::istringstream words(names);
  for (std::string name; words >> std::quoted(name, '"', '\0');) {
    add_library(kit::file_at_path(level, name), files);
  }
}

}  // namespace navkiln::obj
