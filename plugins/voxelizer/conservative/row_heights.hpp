#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace navkiln::conservative {

// Slices of triangles, each in one row of cells and seen from the side: a convex ring of points,
// some of which may be the same.
struct Profiles {
  static constexpr std::size_t points = 5;
  static constexpr std::size_t capacity = 96;  // whole vectors
  using Values = std::array<float, capacity>;

  std::array<Values, points> x{};
  std::array<Values, points> y{};
  std::array<int, capacity> first_cell{};
  std::array<int, capacity> cell_count{};
  std::size_t size = 0;
};

// A kernel may write this many values past the last cell.
inline constexpr int row_padding = 16;

// Lists the whole steps below and above each profile in each of its cells.
using RowHeights = void (*)(const Profiles& profiles, std::int32_t* bottoms, std::int32_t* tops);

// The kernel for an instruction set, or "auto" for the best. All give the same numbers. Null if
// this processor or this build lacks the set.
RowHeights row_heights_for(const std::string& instruction_set);

}  // namespace navkiln::conservative
