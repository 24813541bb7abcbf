#include "query_columns.hpp"

#include <algorithm>
#include <navkiln/kit/text.hpp>
#include <string_view>

#include "names.hpp"

namespace navkiln {
namespace {

// In lower case, without a unit in brackets, and without all that is no letter or digit.
std::string plain_name(std::string_view cell) {
  std::string name = kit::lower_case(cell.substr(0, cell.find_first_of("([")));
  std::erase_if(name, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return name;
}

// Of two columns for one axis, the one whose word has the lower rank is the start's.
std::optional<int> rank_of(std::string_view word) {
  static const Names starts{"", "from", "start", "begin", "source", "s", "origin", "src", "a"};
  static const Names goals{"to",  "goal", "end", "target", "destination", "dest",
                           "dst", "g",    "t",   "e",      "d",           "b"};
  if (contains(starts, word)) return -1;
  if (contains(goals, word)) return 10;
  if (word.size() == 1 && word[0] >= '0' && word[0] <= '9') return word[0] - '0';
  return std::nullopt;
}

std::optional<int> rank_as(char axis, std::string_view name) {
  if (name.ends_with(axis)) return rank_of(name.substr(0, name.size() - 1));
  if (name.starts_with(axis)) return rank_of(name.substr(1));
  return std::nullopt;
}

}  // namespace

std::optional<QueryColumns> columns_named_by(const std::vector<std::string>& header) {
  QueryColumns columns{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::vector<std::pair<int, std::size_t>> ranked;
    for (std::size_t column = 0; column < header.size(); ++column) {
      const std::optional<int> rank = rank_as("xyz"[axis], plain_name(header[column]));
      if (rank) ranked.emplace_back(*rank, column);
    }
    if (ranked.size() != 2) return std::nullopt;
    columns[axis] = std::min(ranked[0], ranked[1]).second;
    columns[axis + 3] = std::max(ranked[0], ranked[1]).second;
  }
  return columns;
}

std::optional<std::size_t> name_column_of(const std::vector<std::string>& header) {
  Names plain;
  for (const std::string& cell : header) plain.push_back(plain_name(cell));
  const auto first_that = [&](const auto& fits) {
    const std::size_t column = std::ranges::find_if(plain, fits) - plain.begin();
    return column < plain.size() ? std::optional(column) : std::nullopt;
  };
  if (const auto column = first_that([](const auto& name) { return name == "name"; }))
    return column;
  if (const auto column = first_that([](const auto& name) { return name.ends_with("name"); }))
    return column;
  for (const char* word : {"label", "title", "query", "id"}) {
    if (const auto column = first_that([&](const auto& name) { return name == word; }))
      return column;
  }
  return std::nullopt;
}

bool is_row_of_units(const std::vector<std::string>& row) {
  static const Names units{"", "m", "cm", "mm", "km", "ft", "in", "metres", "meters", "units"};
  return std::all_of(row.begin(), row.end(),
                     [](const std::string& cell) { return contains(units, plain_name(cell)); });
}

}  // namespace navkiln
