#pragma once

#include <navkiln/solid_field.hpp>
#include <optional>
#include <span>
#include <utility>

#include "floor_heights.hpp"

namespace navkiln::walls {

// A triangle in tile coordinates, which starts at its least corner however the level listed it.
struct Face {
  enum class Kind : std::uint8_t { tread, steep, upright, overhang };

  std::array<Vec3, 3> corners;
  Vec3 normal;  // as long as twice its area
  Bounds bounds;
  Kind kind = Kind::tread;
  bool may_obstruct = false;  // there may be a floor over which it is at the body's height
  bool may_border = false;    // there may be a floor level with it

  [[nodiscard]] bool faces_up() const { return kind <= Kind::steep; }

  // These two are for a face that looks up.
  [[nodiscard]] double height_at(double x, double z) const {
    return corners[0].y - (normal.x * (x - corners[0].x) + normal.z * (z - corners[0].z)) / normal.y;
  }
  // Whether it overlaps the square that reaches `half` to each side of a point.
  [[nodiscard]] bool overlaps(double x, double z, double half) const;
};

// A tile's triangles that are near a floor, sorted into squares.
class Faces {
 public:
  Faces(const Tile& tile, std::span<const GridTriangle> triangles, const OpenField& field,
        const Body& body, Memory* memory);

  [[nodiscard]] std::span<const Face> all() const { return faces_; }

  // Visits, once each, the faces that may touch `box` within `margin` of a segment.
  template <class Visit>
  void for_each_near(Vec3 from, Vec3 to, double margin, const Bounds& box, Visit visit) {
    ++query_;
    const std::array segment{from, to, to};
    squares_.for_each_row(segment, bounds_of(segment), margin, [&](std::size_t first, std::size_t last) {
      for (const Entry& entry : entries_in(first, last)) {
        if (entry.high < box.low.y || entry.low > box.high.y) continue;
        if (std::exchange(last_query_[entry.face], query_) == query_) continue;
        if (faces_[entry.face].bounds.touches(box)) visit(faces_[entry.face]);
      }
    });
  }

  // The highest point, between two heights, of the faces of that kind or a flatter one in the
  // square that reaches `half` to each side of a point. The square lies within one cell.
  [[nodiscard]] std::optional<double> top_at(double x, double z, double half, double low,
                                             double high, Face::Kind steepest) const;

 private:
  struct Entry {
    float low = 0;
    float high = 0;
    std::uint32_t face = 0;
  };

  void fill_squares(Memory* memory);
  [[nodiscard]] std::span<const Entry> entries_in(std::size_t first, std::size_t last) const {
    return {entries_.data() + first_[first], entries_.data() + first_[last]};
  }

  Array<Face> faces_;
  Squares squares_;
  Array<std::uint32_t> first_;  // per square, and one more for the end
  Array<Entry> entries_;
  Array<std::uint32_t> last_query_;  // per face
  std::uint32_t query_ = 0;
};

}  // namespace navkiln::walls
