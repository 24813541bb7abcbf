#include "names.hpp"

#include <algorithm>
#include <navkiln/kit/text.hpp>
#include <numeric>

namespace navkiln {
namespace {

// The letters to add, drop, change or swap with the next to turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_back(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_back.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t changed = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({changed, previous[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_back[j - 2] + 1);
      }
    }
  }
  return row.back();
}

// As "max_slope" holds "slope".
bool one_holds_the_other(std::string_view a, std::string_view b) {
  if (a.size() < b.size()) a.swap(b);
  return b.size() >= 3 && a.find(b) != std::string_view::npos;
}

}  // namespace

bool contains(const Names& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

void add_new(Names& names, const Names& more) {
  for (const std::string& name : more) {
    if (!name.empty() && !contains(names, name)) names.push_back(name);
  }
}

std::string join(const Names& names, std::string_view last_word) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 < names.size() ? ", " : " " + std::string(last_word) + " ";
    text += names[i];
  }
  return text;
}

std::optional<std::string> nearest_name(std::string_view written, const Names& names) {
  const std::string wanted = kit::lower_case(written);
  std::optional<std::string> nearest;
  std::size_t least = std::string::npos;
  for (const std::string& name : names) {
    const std::string candidate = kit::lower_case(name);
    const std::size_t edits = edit_distance(wanted, candidate);
    const bool is_near = 3 * edits <= std::max(wanted.size(), candidate.size()) + 1 ||
                         one_holds_the_other(wanted, candidate);
    if (is_near && edits < least) {
      least = edits;
      nearest = name;
    }
  }
  return nearest;
}

std::string shell_word(const std::string& text) {
  constexpr std::string_view plain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/._-+,=";
  if (text.find_first_not_of(plain) == std::string::npos) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::string did_you_mean(std::string_view written, const Names& names) {
  const auto nearest = nearest_name(written, names);
  return nearest ? "did you mean \"" + *nearest + "\"? " : "";
}

}  // namespace navkiln
