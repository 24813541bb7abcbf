#pragma once

#include <navkiln/id.hpp>
#include <navkiln/kit/geometry/vec2.hpp>
#include <optional>
#include <span>

#include "body.hpp"
#include "box.hpp"
#include "squares.hpp"

namespace navkiln::walls {

inline Vec3 normal_of(const std::array<Vec3, 3>& corners) {
  return cross(corners[1] - corners[0], corners[2] - corners[0]);
}

// In steps in a cell, of a plane that is not upright.
inline kit::Vec2 gradient_of(Vec3 normal) { return kit::on_ground(normal) * (-1 / normal.y); }

// A triangle that looks up, in tile coordinates.
struct Face {
  std::array<Vec3, 3> corners;
  kit::Vec2 gradient;  // steps in a cell
  Lie lie = Lie::tread;
  bool may_have_brinks = false;  // floors are near, at about its height
  bool may_bear_floors = false;  // some of them lie on steep faces

  // Nothing if rounding has left it no area.
  static std::optional<Face> of(const std::array<Vec3, 3>& corners, Lie lie) {
    const Vec3 normal = normal_of(corners);
    if (lie == Lie::wall || normal.y <= 0) return {};
    return Face{corners, gradient_of(normal), lie};
  }

  [[nodiscard]] double height_at(kit::Vec2 point) const {
    return corners[0].y + kit::dot(gradient, point - kit::on_ground(corners[0]));
  }

  // Whether no edge parts it from the square that reaches `half` to each side of a point.
  [[nodiscard]] bool overlaps(kit::Vec2 point, double half) const;
};

// The faces that look up near a tile's floors, sorted into squares.
class Ground {
 public:
  Ground(const Tile& tile, const Body& body, Array<Face> faces, Memory* memory);

  [[nodiscard]] std::span<const Face> faces() const { return faces_; }

  // The numbers of the faces that may touch `box` within `margin` of a segment. They last until the
  // next call.
  std::span<const std::uint32_t> near(Vec3 from, Vec3 to, double margin, const Bounds& box);

  struct Top {
    double height = 0;
    const Face* face = nullptr;
  };

  // The highest point, between two heights, of the faces that lie so or flatter in the square that
  // reaches `half` to each side of a point. The square lies within one cell.
  [[nodiscard]] std::optional<Top> top_at(double x, double z, double half, double low, double high,
                                          Lie steepest) const;

 private:
  struct Entry {
    Box box;
    std::uint32_t face = 0;
  };

  [[nodiscard]] std::span<const Entry> entries_in(std::size_t first, std::size_t last) const {
    return {entries_.data() + first_[first], entries_.data() + first_[last]};
  }

  Array<Face> faces_;
  Squares squares_;
  Array<std::uint32_t> first_;  // per square, and one more for the end
  Array<Entry> entries_;
  Array<std::uint32_t> last_query_;  // per face
  std::uint32_t query_ = 0;
  Array<std::uint32_t> found_;
};

}  // namespace navkiln::walls
