#pragma once

#include <array>
#include <memory>

#include "cut.hpp"

namespace navkiln::carving {

// An edge of a piece that runs along a seam.
struct RimEdge {
  Seam seam;
  CornerId corner;
  PolygonId piece;
};

// Where a sector's pieces lie in the tables.
struct LaidPieces {
  std::vector<PolygonId> polygons;
  IdRange<CornerId> corners;
  IdRange<VertexId> inner_vertices;
  std::vector<RimEdge> rim;
};

// A convex part of an original polygon, and a node of its k-d tree. Each leaf is carved by itself.
// A sector is divided exactly while many small shapes crowd it, so the tree depends on the shapes
// in force alone. Versions share the sectors that they have not changed.
class Sector {
 public:
  explicit Sector(Perimeter perimeter, std::uint64_t number = 1)
      : perimeter_(std::make_shared<const Perimeter>(std::move(perimeter))), number_(number) {}

  [[nodiscard]] const Perimeter& perimeter() const { return *perimeter_; }
  [[nodiscard]] bool is_root() const { return number_ == 1; }
  [[nodiscard]] bool is_divided() const { return halves_[0] != nullptr; }
  [[nodiscard]] bool is_crowded() const;

  // False if it lies wholly beyond one of the shape's sides.
  [[nodiscard]] bool may_meet(const Shape& shape, double epsilon) const;

  // Notes that a shape has come (1) or gone (-1), and calls `change(leaf)` for those near it.
  template <class Change>
  void count(const Shape& shape, int difference, const Change& change) {
    is_touched = true;
    if (is_small_and_inside(shape)) small_shapes_ += difference;
    if (!is_divided()) return change(*this);
    for (const int side : {0, 1}) {
      if (reaches(side, shape.bounds)) half(side).count(shape, difference, change);
    }
  }

  // Makes two halves of a leaf, and hands them its footprints. False if it is too thin for that.
  bool divide(const Precision& precision, Memory* memory);

  // Makes a leaf of it again, with all the footprints of its halves.
  void unite();

  // This version's own copy of a half.
  Sector& half(int side);
  [[nodiscard]] bool is_half_touched(int side) const { return halves_[side]->is_touched; }

  // Calls `visit(leaf)`, always in the same order, for those that may touch `region` on the ground.
  template <class Visit>
  void for_each_leaf(const Bounds& region, const Visit& visit) const {
    if (!is_divided()) return visit(*this);
    for (const int side : {0, 1}) {
      if (reaches(side, region)) std::as_const(*halves_[side]).for_each_leaf(region, visit);
    }
  }

  // The same, with leaves that may be changed.
  template <class Change>
  void change_each_leaf(const Bounds& region, const Change& change) {
    if (!is_divided()) return change(*this);
    for (const int side : {0, 1}) {
      if (reaches(side, region)) half(side).change_each_leaf(region, change);
    }
  }

  // Of a leaf.
  std::vector<Footprint> footprints;  // oldest first
  std::shared_ptr<const Cut> cut;     // null in a root that they leave as it is
  LaidPieces laid;

  // Only while a change is being made.
  bool is_touched = false;  // shapes near it have come or gone
  bool is_renewed = false;  // it waits to be laid

 private:
  // The one along which it is longer, and is divided.
  [[nodiscard]] double Vec3::* axis() const {
    const Vec3 size = perimeter_->bounds.size();
    return size.x >= size.z ? &Vec3::x : &Vec3::z;
  }

  // Any region reaches at least one half, so dividing loses no footprint.
  [[nodiscard]] bool reaches(int side, const Bounds& region) const {
    const Bounds& bounds = halves_[side]->perimeter_->bounds;
    return side == 0 ? region.low.*axis() <= bounds.high.*axis()
                     : region.high.*axis() >= bounds.low.*axis();
  }

  [[nodiscard]] bool is_small_and_inside(const Shape& shape) const;
  void take(const Footprint& footprint);

  std::shared_ptr<const Perimeter> perimeter_;
  std::uint64_t number_;  // those of its halves are twice this, and one more
  int small_shapes_ = 0;
  std::array<std::shared_ptr<Sector>, 2> halves_;  // the lower along the axis comes first
};

inline constexpr Bounds everywhere{{-infinity, -infinity, -infinity},
                                   {infinity, infinity, infinity}};

}  // namespace navkiln::carving
