#pragma once

#include <algorithm>
#include <cstdint>
#include <navkiln/compiler.hpp>
#include <navkiln/solid_field.hpp>

// What both voxelizers use: the rules for ties, and the merging of triangles' pieces into spans.
namespace navkiln::voxels {

// These are quicker than the library's, and enough for grid coordinates.
inline int round_down(double value) {
  const int whole = static_cast<int>(value);
  return whole - static_cast<int>(value < whole);
}
inline int round_up(double value) { return -round_down(-value); }

// A height this near a whole step counts as that step, so that rounding errors add no layer.
inline constexpr double height_slack = 1.0 / 256;

struct CellRange {
  int first = 0;
  int last = 0;  // inclusive
};

// The cells that reach into the stretch from `low` to `high` of one axis. A face that lies exactly
// on a cell border takes the cell behind it, so a box on the grid fills just its own cells.
inline CellRange cells_between(double low, double high, double normal) {
  const int last = round_up(high) - 1;
  int first = round_down(low);
  first -= static_cast<int>(first > last) & static_cast<int>(normal > 0);
  return {first, std::max(first, last)};
}

inline Vec3 normal_of(const GridTriangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  return cross(b - a, c - a);
}

// A face's slope and area type in one number, which is less for the face that is better to stand
// on. The low byte is left for the corners that it covers.
inline std::uint32_t face_of(const GridTriangle& triangle) {
  return std::uint32_t{triangle.slope} << 16 | (255U - static_cast<unsigned>(triangle.area)) << 8;
}

inline Area area_of(std::uint32_t face) { return static_cast<Area>(~face >> 8); }

// The part of one triangle that lies in one column.
struct Fragment {
  std::int32_t bottom;
  std::int32_t top;
  std::uint32_t face;
};

// Unites the fragments of each column that overlap or touch, as they come. A partial span remembers
// all that a later fragment could make count, so the spans do not depend on the order. It is
// quickest if lower fragments come first.
class Fragments {
 public:
  Fragments(const Tile& tile, Memory* memory);
  Fragments(const Fragments&) = delete;
  Fragments& operator=(const Fragments&) = delete;
  ~Fragments();

  // Adds `fragment(i)` to column `first_column + i`, for each `i` below `count`.
  template <class Make>
  void add_row(std::size_t first_column, int count, Make fragment) {
    if (used_ + count > capacity_) grow(2 * (used_ + count));
    PartialSpan* const highest = highest_ + first_column;
    for (int i = 0; i < count; ++i) add(fragment(i), highest[i]);
  }

  // Says that a row will soon begin there.
  void expect(std::size_t column) const { NAVKILN_PREFETCH(highest_ + column); }

  [[nodiscard]] SolidField to_spans() const;

 private:
  static constexpr std::uint32_t no_face = UINT32_MAX;

  // Fragments that hang together.
  struct PartialSpan {
    std::int32_t bottom;
    std::int32_t top;
    std::uint32_t face;        // the best of those that reach the top
    std::uint32_t lower_face;  // the best of those that end a step below it
    std::uint32_t tread;       // the least slope, and in the low half its depth
    std::uint32_t below;       // in `lower_`, whose first is empty and ends every column
  };

  static PartialSpan partial_of(const Fragment& fragment, std::uint32_t below) {
    return {
        fragment.bottom, fragment.top, fragment.face, no_face, fragment.face & 0xFFFF0000, below};
  }

  // Faces of one slope cover their corners together.
  static std::uint32_t better_face(std::uint32_t a, std::uint32_t b) {
    return std::min(a, b) | ((a ^ b) >> 16 == 0 ? (a | b) & 0xFF : 0);
  }

  static std::uint32_t sunk(std::uint32_t tread, std::uint32_t steps) {
    return tread + std::min(steps, 0xFFFF - (tread & 0xFFFF));
  }

  NAVKILN_ALWAYS_INLINE static void unite(PartialSpan& partial, const PartialSpan& other) {
    const std::int32_t rise = other.top - partial.top;
    partial.bottom = std::min(partial.bottom, other.bottom);
    if (rise == 0) {
      partial.face = better_face(partial.face, other.face);
      if (other.lower_face != no_face)
        partial.lower_face = better_face(partial.lower_face, other.lower_face);
      partial.tread = std::min(partial.tread, other.tread);
    } else if (rise > 0) {
      partial.top = other.top;
      partial.lower_face = better_face(other.lower_face, rise == 1 ? partial.face : no_face);
      partial.face = other.face;
      partial.tread = std::min(sunk(partial.tread, rise), other.tread);
    } else {
      partial.lower_face = better_face(partial.lower_face, rise == -1 ? other.face : no_face);
      partial.tread = std::min(partial.tread, sunk(other.tread, -rise));
    }
  }

  NAVKILN_ALWAYS_INLINE void add(const Fragment& fragment, PartialSpan& highest) {
    if (fragment.bottom > highest.top) {
      std::uint32_t below = 0;
      if (highest.face != no_face) {
        below = static_cast<std::uint32_t>(used_++);
        lower_[below] = highest;
      }
      highest = partial_of(fragment, below);
      ++span_count_;
    } else if (fragment.bottom >= highest.bottom) {
      unite(highest, partial_of(fragment, 0));
    } else {
      add_below(fragment, highest);
    }
  }

  void add_below(Fragment fragment, PartialSpan& highest);
  void grow(std::size_t capacity);

  // The partial spans are raw memory, because clearing them would cost as much as filling them.
  std::pmr::polymorphic_allocator<PartialSpan> allocator_;
  std::size_t columns_;
  std::size_t capacity_;  // of `lower_`
  std::size_t used_ = 1;
  std::size_t span_count_ = 0;
  PartialSpan* highest_;  // for each column
  PartialSpan* lower_;
};

}  // namespace navkiln::voxels
