#pragma once

#include <algorithm>
#include <array>
#include <navkiln/kit/geometry/clipping.hpp>
#include <navkiln/tile.hpp>

#include "box.hpp"

namespace navkiln::walls {

// A tile cut into squares of so many cells a side, which are numbered row by row.
class Squares {
 public:
  Squares(const Tile& tile, int side)
      : side_(side),
        columns_((tile.width + side - 1) / side),
        rows_((tile.depth + side - 1) / side),
        per_cell_(1.0F / static_cast<float>(side)),
        last_(lanes_of(columns_ - 1, 0, rows_ - 1)) {}

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(columns_) * rows_; }

  // The nearest one, for a point outside the tile.
  [[nodiscard]] std::size_t at(double x, double z) const {
    const IntLanes place = index(lanes_of(x, 0, z));
    return static_cast<std::size_t>(place[2]) * columns_ + place[0];
  }

  // Calls `visit(first, last)`, without `last`, for each row of the squares that a box reaches.
  template <class Visit>
  void for_each_row(const Box& box, Visit visit) const {
    const IntLanes first = index(box.low);
    const IntLanes last = index(box.high);
    for (int row = first[2]; row <= last[2]; ++row) {
      const std::size_t start = static_cast<std::size_t>(row) * columns_;
      visit(start + first[0], start + last[0] + 1);
    }
  }

  // The same for at least the squares within `margin` of a triangle, whose box it is. Two equal
  // corners make it a segment.
  template <class Visit>
  void for_each_row(const std::array<Vec3, 3>& triangle, const Box& box, double margin,
                    Visit visit) const {
    const Box reach = box.widened(static_cast<float>(margin));
    const Lanes size = (box.high - box.low) * per_cell_;
    if (std::min(size[0], size[2]) < 2) return for_each_row(reach, visit);
    for (int row = index(reach.low)[2], last = index(reach.high)[2]; row <= last; ++row) {
      const Bounds part =
          kit::bounds_in_row(triangle, row == 0 ? -infinity : row * side_ - margin,
                             row + 1 == rows_ ? infinity : (row + 1) * side_ + margin);
      if (part.empty()) continue;
      const std::size_t start = static_cast<std::size_t>(row) * columns_;
      visit(start + at(part.low.x - margin, 0), start + at(part.high.x + margin, 0) + 1);
    }
  }

 private:
  [[nodiscard]] IntLanes index(Lanes point) const {
    return kit::truncated(least(most(point * per_cell_, Lanes{}), last_));
  }

  int side_;
  int columns_;
  int rows_;
  float per_cell_;
  Lanes last_;
};

}  // namespace navkiln::walls
