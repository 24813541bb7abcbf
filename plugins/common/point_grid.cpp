#include "common/point_grid.hpp"

#include <numeric>

namespace navkiln::kit {

PointGrid::PointGrid(std::span<const Vec3> points, Memory* memory)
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

}  // namespace navkiln::kit
