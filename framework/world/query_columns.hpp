#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace navkiln {

// The columns of the start's x, y and z, then the goal's.
using QueryColumns = std::array<std::size_t, 6>;

// The columns by a header's names, such as "x1", "from_x" or "Goal Z (m)". Nothing unless each axis
// is named exactly twice.
std::optional<QueryColumns> columns_named_by(const std::vector<std::string>& header);

// The column of the queries' names, by a header such as "name", "Spawn name" or "id".
std::optional<std::size_t> name_column_of(const std::vector<std::string>& header);

// Whether a row holds nothing but units of length and dashes, as one under a header may.
bool is_row_of_units(const std::vector<std::string>& row);

}  // namespace navkiln
