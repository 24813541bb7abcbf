#include "wildcards.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace navkiln {
namespace {

namespace fs = std::filesystem;

// The first and last letter of each range.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> classes{
    {{"[:alnum:]", "09AZaz"},
     {"[:alpha:]", "AZaz"},
     {"[:blank:]", "  \t\t"},
     {"[:digit:]", "09"},
     {"[:lower:]", "az"},
     {"[:punct:]", "!/:@[`{~"},
     {"[:space:]", "  \t\r"},
     {"[:upper:]", "AZ"},
     {"[:xdigit:]", "09AFaf"}}};

bool is_between(char letter, char first, char last) {
  const auto code = [](char each) { return static_cast<unsigned char>(each); };
  return code(first) <= code(letter) && code(letter) <= code(last);
}

// Takes a letter, a range or a class from the front of a set.
bool fits_member(char letter, std::string_view& set) {
  for (const auto& [name, ranges] : classes) {
    if (!set.starts_with(name)) continue;
    set.remove_prefix(name.size());
    for (std::size_t i = 0; i < ranges.size(); i += 2) {
      if (is_between(letter, ranges[i], ranges[i + 1])) return true;
    }
    return false;
  }
  const std::size_t last = set.size() > 2 && set[1] == '-' && set[2] != ']' ? 2 : 0;
  const bool fits = is_between(letter, set[0], set[last]);
  set.remove_prefix(last + 1);
  return fits;
}

// Takes what stands for one letter from the front of a pattern. A `[` that is not closed is itself.
bool fits_letter(char letter, std::string_view& pattern) {
  const char first = pattern.front();
  pattern.remove_prefix(1);
  if (first != '[') return first == '?' || first == letter;
  const bool is_negated = pattern.starts_with('!') || pattern.starts_with('^');
  std::string_view set = pattern.substr(is_negated ? 1 : 0);
  for (bool fits = false; !set.empty();) {
    fits |= fits_member(letter, set);
    if (!set.starts_with(']')) continue;
    pattern = set.substr(1);
    return fits != is_negated;
  }
  return letter == '[';
}

// A name that starts with a dot is hidden, unless the pattern does too.
void add_matches(const fs::path& folder, const fs::path& part, std::vector<fs::path>& found) {
  const std::string pattern = part.string();
  std::error_code failure;
  if (pattern.find_first_of("*?[") == std::string::npos) {
    if (fs::exists(fs::symlink_status(folder / part, failure))) found.push_back(folder / part);
    return;
  }
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, failure), end;
       !failure && entry != end; entry.increment(failure)) {
    const std::string name = entry->path().filename().string();
    if (matches_wildcard(name, pattern) && (name[0] != '.' || pattern[0] == '.'))
      found.push_back(folder / entry->path().filename());
  }
}

}  // namespace

// After a mismatch, only the last star need take one more letter.
bool matches_wildcard(std::string_view name, std::string_view pattern) {
  std::optional<std::string_view> after_star;
  std::string_view unstarred;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      after_star = pattern = pattern.substr(1);
      unstarred = name;
    } else if (!pattern.empty() && fits_letter(name.front(), pattern)) {
      name.remove_prefix(1);
    } else if (after_star) {
      pattern = *after_star;
      name = unstarred = unstarred.substr(1);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

std::vector<fs::path> expand_wildcard(const fs::path& folder, const std::string& pattern) {
  const fs::path whole(pattern);
  std::vector<fs::path> found{whole.has_root_path() ? folder / whole.root_path() : folder};
  for (const fs::path& part : whole.relative_path()) {
    for (const fs::path& parent : std::exchange(found, {})) add_matches(parent, part, found);
  }
  return found;
}

}  // namespace navkiln
