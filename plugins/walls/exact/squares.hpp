#pragma once

#include <algorithm>
#include <array>
#include <navkiln/kit/geometry/clipping.hpp>
#include <navkiln/tile.hpp>

namespace navkiln::walls {

inline Bounds bounds_of(const std::array<Vec3, 3>& triangle) {
  Bounds bounds{triangle[0], triangle[0]};
  bounds.add(triangle[1]);
  bounds.add(triangle[2]);
  return bounds;
}

// A tile cut into squares of so many cells a side, which are numbered row by row.
class Squares {
 public:
  Squares(const Tile& tile, int side)
      : side_(side),
        per_cell_(1.0 / side),
        columns_((tile.width + side - 1) / side),
        rows_((tile.depth + side - 1) / side) {}

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(columns_) * rows_; }

  // The nearest one, for a point outside the tile.
  [[nodiscard]] std::size_t at(double x, double z) const {
    return static_cast<std::size_t>(index(z, rows_)) * columns_ + index(x, columns_);
  }

  // Calls `visit(first, last)`, without `last`, for each row of squares that may come within
  // `margin` of a triangle. Two equal corners make it a segment.
  template <class Visit>
  void for_each_row(const std::array<Vec3, 3>& triangle, const Bounds& box, double margin,
                    Visit visit) const {
    const int first_row = index(box.low.z - margin, rows_);
    const int last_row = index(box.high.z + margin, rows_);
    const bool fills_box = std::min(box.size().x, box.size().z) < 2 * side_;
    int first = index(box.low.x - margin, columns_);
    int last = index(box.high.x + margin, columns_);
    for (int row = first_row; row <= last_row; ++row) {
      if (!fills_box) {
        const Bounds part =
            kit::bounds_in_row(triangle, row == 0 ? -infinity : row * side_ - margin,
                               row + 1 == rows_ ? infinity : (row + 1) * side_ + margin);
        if (part.empty()) continue;
        first = index(part.low.x - margin, columns_);
        last = index(part.high.x + margin, columns_);
      }
      const std::size_t start = static_cast<std::size_t>(row) * columns_;
      visit(start + first, start + last + 1);
    }
  }

 private:
  [[nodiscard]] int index(double cells, int count) const {
    return static_cast<int>(std::min(std::max(cells * per_cell_, 0.0), count - 1.0));
  }

  int side_;
  double per_cell_;
  int columns_;
  int rows_;
};

}  // namespace navkiln::walls
