#pragma once

#include <array>
#include <navkiln/kit/geometry/vec2.hpp>
#include <navkiln/open_field.hpp>
#include <span>

namespace navkiln::walls {

inline kit::Vec2 centre_of(Cell cell) { return {cell.x + 0.5, cell.z + 0.5}; }

// What the agent keeps away from, seen from above: a convex ring that may run either way round, a
// segment or a point.
class Barrier {
 public:
  Barrier() = default;

  // Rounding keeps the last digits, which depend on the tile, from deciding anything.
  explicit Barrier(std::span<const Vec3> ring) {
    constexpr double rounder = 0x1.8p40;  // to 1/4096 of a cell
    for (const Vec3& corner : ring)
      corners_[size_++] = {corner.x + rounder - rounder, corner.z + rounder - rounder};
  }

  [[nodiscard]] std::span<const kit::Vec2> corners() const { return {corners_.data(), size_}; }

  [[nodiscard]] kit::Vec2 nearest_to(kit::Vec2 point) const {
    if (size_ <= 2) return nearest_on(corners_[0], corners_[size_ - 1], point);
    kit::Vec2 nearest;
    double least = infinity;
    double leftmost = -infinity;
    double rightmost = infinity;
    kit::Vec2 from = corners_[size_ - 1];
    for (const kit::Vec2 to : corners()) {
      const double side = kit::cross(to - from, point - from);
      leftmost = std::max(leftmost, side);
      rightmost = std::min(rightmost, side);
      const kit::Vec2 on_edge = nearest_on(from, to, point);
      const double gap = kit::dot(on_edge - point, on_edge - point);
      nearest = gap < least ? on_edge : nearest;
      least = std::min(least, gap);
      from = to;
    }
    return leftmost * rightmost >= 0 && leftmost != rightmost ? point : nearest;
  }

 private:
  // Its ends come out exactly, since they are on a lattice.
  static kit::Vec2 nearest_on(kit::Vec2 from, kit::Vec2 to, kit::Vec2 point) {
    const kit::Vec2 run = to - from;
    const double share = kit::dot(point - from, run) / std::max(kit::dot(run, run), 1e-30);
    return from + run * std::min(std::max(share, 0.0), 1.0);
  }

  std::array<kit::Vec2, 5> corners_;
  std::size_t size_ = 0;
};

// A barrier as one floor meets it.
struct Contact {
  const Barrier* barrier;
  kit::Vec2 point;  // its nearest to the cell's centre
  double distance;
  double radius;  // by which it is grown, apart from the agent's

  Contact(const Barrier& met, kit::Vec2 centre, double growth = 0)
      : barrier(&met),
        point(met.nearest_to(centre)),
        distance(kit::norm(centre - point)),
        radius(growth) {}
};

}  // namespace navkiln::walls
