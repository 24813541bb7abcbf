#pragma once

#include <map>
#include <optional>

#include "ground_index.hpp"

namespace navkiln::carving {

// Gives the polygons of a flat copy their detail, one after the other.
class DetailWriter {
 public:
  explicit DetailWriter(Surface& result) : result_(result) {}

  void copy(const Source& polygon);

  // The part of a polygon's detail that lies under a piece.
  void crop(const Source& polygon, const Array<Vec3>& piece);

 private:
  using Triangle = std::array<Vec3, 3>;

  static std::optional<Triangle> common_plane(const Source& polygon);
  void keep_left_of(Vec3 from, Vec3 to);
  [[nodiscard]] bool has_area(const Triangle& triangle) const;
  void add_ring_on(const Triangle& plane);
  PointId point_at(Vec3 position);

  Surface& result_;
  std::map<const Surface*, Table<PointId, PointId>> copied_;

  // Of the piece in hand.
  double epsilon_ = 0;
  PointId first_point_;
  Array<Vec3> ring_;
  Array<Vec3> spare_;
};

}  // namespace navkiln::carving
