#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace navkiln {

struct CsvRow {
  std::size_t line = 0;            // on which it starts, from 1
  std::vector<std::string> cells;  // unquoted and trimmed; the last is not empty
  bool comment = false;            // it starts with "#" or "//", which is cut off
};

struct CsvTable {
  char separator = ',';
  std::vector<CsvRow> rows;  // without the blank ones
};

// Splits a table of numbers, at the separator that gives the most rows with `width` of them.
CsvTable split_csv(std::string_view text, std::size_t width);

}  // namespace navkiln
