#include "csv.hpp"

#include <algorithm>
#include <array>
#include <navkiln/kit/text.hpp>
#include <tuple>

namespace navkiln {
namespace {

using namespace std::string_view_literals;

// What a spreadsheet writes for a failed formula, in any language, looks like a comment.
bool is_formula_error(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(",;|\t \r\n"));
  return word == "#N/A" || word == "#NV" || word == "#N/D" || word.ends_with('!') ||
         word.ends_with('?');
}

class Splitter {
 public:
  Splitter(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  CsvRow take_row() {
    CsvRow row{.line = line_};
    skip(" ");
    row.comment = rest_.starts_with("//") || (rest_.starts_with('#') && !is_formula_error(rest_));
    if (row.comment) skip("#/ ");
    do {
      row.cells.push_back(take_cell(row.comment));
    } while (take(separator_));
    take('\r');
    take('\n');
    ++line_;
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    return row;
  }

 private:
  bool take(char letter) {
    if (!rest_.starts_with(letter)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void skip(std::string_view letters) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(letters), rest_.size()));
  }

  std::string take_cell(bool in_comment) {
    skip(" ");
    std::string cell = in_comment ? "" : take_quoted();
    const std::array stops{separator_, '\r', '\n'};
    const std::size_t end =
        std::min(rest_.find_first_of(stops.data(), 0, stops.size()), rest_.size());
    cell += rest_.substr(0, end);
    rest_.remove_prefix(end);
    return std::string(kit::trimmed(cell));
  }

  // A quote that does not close at the end of a cell is plain text, so it swallows no rows.
  std::string take_quoted() {
    if (!rest_.starts_with('"')) return {};
    std::size_t close = rest_.find('"', 1);
    while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
      close = rest_.find('"', close + 2);
    }
    if (close == std::string_view::npos) return {};
    const std::size_t next = rest_.find_first_not_of(separator_ == ' ' ? "" : " ", close + 1);
    const char after = next == std::string_view::npos ? '\n' : rest_[next];
    if (after != separator_ && after != '\r' && after != '\n') return {};
    std::string content;
    // A quote within the cell is written twice.
    for (std::size_t i = 1; i < close; i += rest_[i] == '"' ? 2 : 1) content += rest_[i];
    line_ += std::count(content.begin(), content.end(), '\n');
    rest_.remove_prefix(close + 1);
    return content;
  }

  std::string_view rest_;
  char separator_;
  std::size_t line_ = 1;
};

// How well a separator fits the first rows: the rows that are full of numbers, then all numbers.
std::pair<std::size_t, std::size_t> fit_of(std::string_view text, char separator,
                                           std::size_t width) {
  constexpr std::size_t enough_rows = 100;
  std::size_t full_rows = 0;
  std::size_t all_numbers = 0;
  for (Splitter splitter(text, separator); !splitter.done() && full_rows < enough_rows;) {
    const CsvRow row = splitter.take_row();
    if (row.comment) continue;
    const std::size_t numbers =
        std::count_if(row.cells.begin(), row.cells.end(),
                      [](const auto& cell) { return kit::parse_local_number(cell); });
    full_rows += numbers >= width ? 1 : 0;
    all_numbers += numbers;
  }
  return {full_rows, full_rows > 0 ? 0 : all_numbers};
}

}  // namespace

CsvTable split_csv(std::string_view text, std::size_t width) {
  CsvTable table;
  std::pair<std::size_t, std::size_t> best_fit;
  for (const char separator : ",;\t| "sv) {
    const auto fit = fit_of(text, separator, width);
    if (fit > best_fit) std::tie(best_fit, table.separator) = std::pair(fit, separator);
  }
  for (Splitter splitter(text, table.separator); !splitter.done();) {
    CsvRow row = splitter.take_row();
    if (!row.cells.empty()) table.rows.push_back(std::move(row));
  }
  return table;
}

}  // namespace navkiln
