#include "material_files.hpp"

#include <fstream>
#include <iomanip>
#include <navkiln/kit/text.hpp>
#include <sstream>

#include "shared/text/named_files.hpp"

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

// What is left of a statement without its options and its comment. The name may have spaces.
std::string texture_in(const std::string& statement) {
  std::istringstream words(statement);
  std::string name;
  for (std::string word; words >> std::quoted(word, '"', '\0') && word != "#";) {
    if (word.size() < 2 || word[0] != '-' || word.find('.') != std::string::npos) {
      name += name.empty() ? word : " " + word;
      continue;
    }
    // Each option has a value, and a few have up to two more numbers.
    int more = word == "-o" || word == "-s" || word == "-t" ? 2 : word == "-mm" ? 1 : 0;
    for (words >> word; more > 0; --more) {
      const auto before = words.tellg();
      if (words >> word && word.find_first_not_of("+-.0123456789eE") == std::string::npos) continue;
      words.clear();
      words.seekg(before);
      break;
    }
  }
  return name;
}

void add_library(const fs::path& library, std::vector<std::string>& files) {
  constexpr std::uintmax_t largest = 16 << 20;
  files.push_back(library.string());
  std::error_code ignored;
  if (!is_file(library) || fs::file_size(library, ignored) > largest) return;
  std::ifstream text(library);
  for (std::string keyword, rest; text >> keyword && std::getline(text, rest);) {
    if (!names_a_texture(kit::lower_case(keyword))) continue;
    if (const std::string name = texture_in(rest); !name.empty()) {
      files.push_back(text::file_at_path(library.string(), name).string());
    }
  }
}

}  // namespace

// The format parts several names by spaces, but tools write one name that has them.
void add_material_files(const std::string& level, const std::string& names,
                        std::vector<std::string>& files) {
  if (const fs::path whole = text::file_at_path(level, names); is_file(whole)) {
    add_library(whole, files);
    return;
  }
  std::istringstream words(names);
  for (std::string name; words >> std::quoted(name, '"', '\0');) {
    add_library(text::file_at_path(level, name), files);
  }
}

}  // namespace navkiln::obj
