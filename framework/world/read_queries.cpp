#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <navkiln/kit/text.hpp>
#include <navkiln/query_file.hpp>

#include "csv.hpp"
#include "encoding.hpp"
#include "files.hpp"
#include "out_of_memory.hpp"
#include "query_columns.hpp"
#include "scenario.hpp"

namespace navkiln {
namespace {

constexpr std::size_t query_width = std::tuple_size_v<QueryColumns>;
constexpr const char* row_format =
    "write each query as six numbers: x,y,z of the start, then of the goal";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// Whether a row is meant as data, however broken, and so is no title or header.
bool looks_like_data(const CsvRow& row) {
  const auto numbers = std::count_if(row.cells.begin(), row.cells.end(), [](const auto& cell) {
    return kit::parse_local_number(cell);
  });
  if (numbers > 1 || kit::parse_local_number(row.cells[0]) || row.cells[0].starts_with('#'))
    return true;

  // The row may have another separator, or units: compare what starts with a digit and a letter.
  int figures = 0;
  int words = 0;
  for (const std::string& cell : row.cells) {
    bool counted = false;
    for (const char c : cell) {
      if (std::string_view(",;|= \t\n").find(c) != std::string_view::npos) counted = false;
      if (counted || !(is_digit(c) || is_letter(c))) continue;
      ++(is_digit(c) ? figures : words);
      counted = true;
    }
  }
  return figures > 2 && figures >= words;
}

// One mark over and over, as people set parts of a file apart.
bool is_rule(const CsvRow& row) {
  const std::string& line = row.cells.front();
  return row.cells.size() == 1 && line.size() >= 3 && !is_digit(line[0]) && !is_letter(line[0]) &&
         line.find_first_not_of(line[0]) == std::string::npos;
}

class QueryReader {
 public:
  QueryReader(std::string file, CsvTable table)
      : file_(std::move(file)), table_(std::move(table)) {}

  std::vector<PathQuery> read() {
    std::vector<PathQuery> queries;
    for (const CsvRow& row : table_.rows) {
      if (is_rule(row)) continue;
      if (queries.empty() && take_heading(row)) continue;
      if (row.comment || (header_ != nullptr && row.cells == header_->cells)) continue;
      if (!columns_) take_columns_in_order(row);
      queries.push_back(query_in(row));
    }
    if (queries.empty()) throw Error(file_ + ": the file holds no queries", row_format);
    if (table_.separator == ';') marks_.trust_commas();
    if (const auto doubt = marks_.doubt()) {
      throw Error(fmt::format("{}:{}: {}", file_, doubt->line, doubt->problem),
                  "write every number with a decimal point, and no mark for thousands");
    }
    return queries;
  }

 private:
  [[noreturn]] void fail(const CsvRow& row, const std::string& problem,
                         const std::string& remedy = row_format) const {
    throw Error(fmt::format("{}:{}: {}", file_, row.line, problem), remedy);
  }

  // Titles and one header may stand above the data. Returns whether the row is one of them.
  bool take_heading(const CsvRow& row) {
    if (looks_like_data(row)) return false;
    if (header_ != nullptr && is_row_of_units(row.cells)) return true;
    const bool wide = row.cells.size() >= query_width;
    const std::optional<QueryColumns> named = columns_named_by(row.cells);
    if (row.comment && (!named || columns_)) return false;
    if (wide && !named && columns_ && !header_->comment) return false;
    if (named) {
      columns_ = named;
      name_column_ = name_column_of(row.cells);
      width_ = row.cells.size();
    }
    if (named || (wide && !columns_)) header_ = &row;
    return true;
  }

  // With no names to go by, a row is six numbers, after any columns that were left empty.
  void take_columns_in_order(const CsvRow& row) {
    std::size_t first = 0;
    while (row.cells[first].empty() && row.cells.size() - first > query_width) ++first;
    columns_ = {first, first + 1, first + 2, first + 3, first + 4, first + 5};
    width_ = first + query_width;
  }

  PathQuery query_in(const CsvRow& row) {
    if (row.cells.size() > width_) {
      fail(row, fmt::format("the row has {} cells, not {}", row.cells.size(), width_),
           fmt::format("{}. Other columns need a header such as name,x1,y1,z1,x2,y2,z2, and "
                       "decimal commas need semicolons between the cells",
                       row_format));
    }
    std::array<double, query_width> values{};
    for (std::size_t i = 0; i < query_width; ++i) values[i] = number_at(row, (*columns_)[i]);
    // Only names are kept as text, so a title or a comment may be in any code page.
    std::string name = name_in(row);
    if (valid_utf8(name) != name) fail(row, "the query's name is not in UTF-8", "save it as UTF-8");
    return {{values[0], values[1], values[2]}, {values[3], values[4], values[5]}, std::move(name)};
  }

  // Where no header says which it is, the first cell that holds a word.
  [[nodiscard]] std::string name_in(const CsvRow& row) const {
    if (name_column_) return *name_column_ < row.cells.size() ? row.cells[*name_column_] : "";
    const auto word = std::ranges::find_if(row.cells, [](const std::string& cell) {
      return !cell.empty() && !kit::parse_local_number(cell);
    });
    return word != row.cells.end() ? *word : "";
  }

  double number_at(const CsvRow& row, std::size_t column) {
    if (column >= row.cells.size() || row.cells[column].empty()) {
      fail(row, fmt::format("column {} has no number", column + 1));
    }
    const std::string_view cell = row.cells[column];
    const std::optional<double> number = kit::parse_local_number(cell);
    if (!number || !std::isfinite(*number)) {
      constexpr std::size_t longest_shown = 60;
      fail(row,
           fmt::format("\"{}\" in column {} is not a finite number",
                       valid_utf8(cell.substr(0, longest_shown)), column + 1),
           "write a plain number such as -1250.5, with no unit and no mark for thousands");
    }
    marks_.notice(cell, row.line);
    return *number;
  }

  std::string file_;
  CsvTable table_;
  const CsvRow* header_ = nullptr;
  std::optional<QueryColumns> columns_;
  std::optional<std::size_t> name_column_;
  std::size_t width_ = 0;  // the most cells that a row may have
  kit::DecimalMarks marks_;
};

}  // namespace

std::vector<PathQuery> read_queries(const std::filesystem::path& file, GroundPlane ground) {
  const std::string text = read_decoded_file(file, "queries", largest_file::queries);
  return naming_memory_use("reading the queries " + file.string(), "split the file", [&] {
    if (is_scenario(file, text)) return read_scenario(file.string(), text, ground);
    return QueryReader(file.string(), split_csv(text, query_width)).read();
  });
}

}  // namespace navkiln
