#pragma once

#include <algorithm>
#include <cstdint>
#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>
#include <numeric>
#include <span>

namespace navkiln::kit {

// Points sorted into square buckets on the ground, a few in each.
class PointGrid {
 public:
  PointGrid(std::span<const Vec3> points, Memory* memory)
      : first_(memory), entries_(points.size(), memory) {
    Bounds bounds;
    for (const Vec3& point : points) bounds.add(point);
    const Vec3 size = bounds.size();
    if (std::max(size.x, size.z) > 0) {
      origin_ = bounds.low;
      per_unit_ = std::sqrt(static_cast<double>(points.size()) / 2) / std::max(size.x, size.z);
      columns_ = static_cast<int>(size.x * per_unit_) + 1;
      rows_ = static_cast<int>(size.z * per_unit_) + 1;
    }

    const auto bucket_of = [&](Vec3 point) {
      return row_of(point.z) * columns_ + column_of(point.x);
    };
    first_.resize(columns_ * rows_ + 1);
    for (const Vec3& point : points) ++first_[bucket_of(point)];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (std::uint32_t i = 0; i < points.size(); ++i) {
      entries_[--first_[bucket_of(points[i])]] = {points[i].x, points[i].z, i};
    }
  }

  // Whether `test` holds for the index of any point whose ground position is within `box`.
  template <class Test>
  bool any_within(const Bounds& box, Test test) const {
    const int first_column = column_of(box.low.x);
    const int last_column = column_of(box.high.x);
    const int last_row = row_of(box.high.z);
    for (int row = row_of(box.low.z); row <= last_row; ++row) {
      const std::uint32_t end = first_[row * columns_ + last_column + 1];
      for (std::uint32_t i = first_[row * columns_ + first_column]; i < end; ++i) {
        const Entry& entry = entries_[i];
        const bool within = entry.x >= box.low.x && entry.x <= box.high.x && entry.z >= box.low.z &&
                            entry.z <= box.high.z;
        if (within && test(entry.index)) return true;
      }
    }
    return false;
  }

 private:
  struct Entry {
    double x = 0;
    double z = 0;
    std::uint32_t index = 0;
  };

  [[nodiscard]] int column_of(double x) const {
    return static_cast<int>(std::clamp((x - origin_.x) * per_unit_, 0.0, columns_ - 1.0));
  }
  [[nodiscard]] int row_of(double z) const {
    return static_cast<int>(std::clamp((z - origin_.z) * per_unit_, 0.0, rows_ - 1.0));
  }

  Vec3 origin_;
  double per_unit_ = 0;  // buckets in a unit of length
  int columns_ = 1;
  int rows_ = 1;
  Array<std::uint32_t> first_;
  Array<Entry> entries_;
};

}  // namespace navkiln::kit
