// Works in three steps: cut triangles into rows, find the heights of the rows that slope, and add
// the cells' fragments. Each step takes a batch of rows, so that it never waits for the one before.

#include "rasterizer.hpp"

#include <bit>
#include <navkiln/compiler.hpp>
#include <navkiln/kit/lanes.hpp>

#include "voxelizer/clipping/fragments.hpp"
#include "voxelizer/clipping/highest_faces.hpp"

namespace navkiln::conservative {
namespace {

// X and Y in one register.
using Point = kit::DoubleLanes;
using Bits = kit::LongLanes;
using kit::least, kit::most;

// Adding this rounds a double to a whole number, and leaves that in its low bits.
constexpr double rounder = 0x1.8p52;

std::pair<int, int> round_down(Point point) {
  const Point sum = point + rounder;
  const Bits bits = std::bit_cast<Bits>(sum) + (sum - rounder > point);
  return {static_cast<int>(bits[0]), static_cast<int>(bits[1])};
}

std::pair<int, int> round_up(Point point) {
  const Point sum = point + rounder;
  const Bits bits = std::bit_cast<Bits>(sum) - (sum - rounder < point);
  return {static_cast<int>(bits[0]), static_cast<int>(bits[1])};
}

struct Corner {
  Point at;
  double z = 0;
};

// Multiplying first keeps the result exact wherever it is a cell's corner.
Point point_at_z(const Corner& from, const Corner& to, double z) {
  return from.at + (z - from.z) * (to.at - from.at) / (to.z - from.z);
}

// Where a triangle crosses a line of constant Z.
struct Section {
  Point on_long_edge;
  Point on_short_edge;

  [[nodiscard]] Point low() const { return least(on_long_edge, on_short_edge); }
  [[nodiscard]] Point high() const { return most(on_long_edge, on_short_edge); }
};

// Whole values of X, such as the cell corners that a section covers.
struct Stretch {
  int first = 0;
  int end = 0;  // not less than `first`

  [[nodiscard]] unsigned holds(int x) const {
    return static_cast<unsigned>(x - first) < static_cast<unsigned>(end - first) ? 1 : 0;
  }
};

Stretch corners_on(const Section& section, bool is_on_line) {
  const int first = round_up(section.low()).first;
  const int end = round_down(section.high()).first + 1;
  return {first, is_on_line ? end : first};
}

// A triangle's cells in one row.
struct Row {
  std::size_t column = 0;  // of the first
  Stretch cells;
  std::uint32_t face = 0;
  int heights = -1;         // where its cells' heights begin; -1 if all have `bottom` and `top`
  std::int32_t bottom = 0;  // with `heights`, what they count from
  std::int32_t top = 0;
  bool faces_up = false;  // only then does it cover corners
  Stretch near_corners;
  Stretch far_corners;
};

// A triangle with its corners in the order of Z. Those with the same Z keep their order.
std::array<Corner, 3> sorted(const GridTriangle& triangle) {
  const auto& [p, q, r] = triangle.corners;
  const int pq = q.z < p.z ? 1 : 0;
  const int pr = r.z < p.z ? 1 : 0;
  const int qr = r.z < q.z ? 1 : 0;
  std::array<Corner, 3> corners;
  corners[pq + pr] = {Point{p.x, p.y}, p.z};
  corners[1 - pq + qr] = {Point{q.x, q.y}, q.z};
  corners[2 - pr - qr] = {Point{r.x, r.y}, r.z};
  return corners;
}

class Rasterizer {
 public:
  Rasterizer(const VoxelizeRequest& request, RowHeights row_heights, Memory* memory)
      : tile_(request.tile),
        row_heights_(row_heights),
        bottoms_(cells_in_batch + tile_.width + row_padding, memory),
        tops_(bottoms_.size(), memory),
        fragments_(tile_, memory),
        highest_(request, memory) {}

  void add(const GridTriangle& triangle) {
    const std::array<Corner, 3> corners = sorted(triangle);
    const auto& [a, b, c] = corners;
    const Vec3 normal = voxels::normal_of(triangle);
    const auto rows = voxels::cells_between(a.z, c.z, normal.z);
    const int first = std::max(rows.first, tile_.z);
    const int last = std::min(rows.last, tile_.z + tile_.depth - 1);
    if (first > last) return;
    const std::uint32_t face = voxels::face_of(triangle);
    const int behind = normal.x > 0 ? 1 : 0;
    const std::int32_t base = round_down(least(least(a.at, b.at), c.at)).second;

    // The long edge runs from a to c, and the two short ones meet at b.
    const auto section_at = [&](double z) {
      const std::size_t edge = z < b.z ? 0 : 1;
      return Section{point_at_z(a, c, z), point_at_z(corners[edge], corners[edge + 1], z)};
    };
    Section near{a.at, corners[a.z == b.z ? 1 : 0].at};
    if (first > a.z) near = section_at(first);
    const Section end{c.at, corners[b.z == c.z ? 1 : 2].at};
    const int bend_row = voxels::round_down(b.z);
    const bool bends = a.z < b.z && b.z < c.z && b.z != bend_row;

    // A section takes a division, so each is begun a row before it is needed.
    Section next = first < rows.last ? section_at(first + 1) : end;
    for (int z = first; z <= last; ++z) {
      const Section far = next;
      next = z + 1 < rows.last ? section_at(z + 2) : end;
      const Point fifth = bends && z == bend_row ? b.at : far.on_short_edge;
      const Point low = least(least(near.low(), far.low()), fifth);
      const Point high = most(most(near.high(), far.high()), fifth);
      auto [left, bottom] = round_down(low + Point{0, voxels::height_slack});
      auto [right, top] = round_up(high - Point{0, voxels::height_slack});
      // A face on a cell border takes the cell behind it.
      left -= left == right ? behind : 0;
      right = std::max(right, left + 1);

      Row& row = rows_[row_count_];
      row.cells = {std::max(left, tile_.x), std::min(right, tile_.x + tile_.width)};
      if (row.cells.first < row.cells.end) {
        row.column = tile_.column(row.cells.first - tile_.x, z - tile_.z);
        fragments_.expect(row.column);
        row.face = face;
        row.heights = -1;
        row.bottom = bottom;
        row.top = top;
        row.faces_up = normal.y > 0;
        if (row.faces_up) {
          row.near_corners = corners_on(near, z >= a.z);
          row.far_corners = corners_on(far, z + 1 <= c.z);
        }
        if (low[1] != high[1] && right - left > 1) {
          row.bottom = base;
          add_profile(
              {near.on_short_edge, near.on_long_edge, far.on_long_edge, far.on_short_edge, fifth},
              left, row);
        }
        if (++row_count_ == rows_.size() || sloping_cells_ >= cells_in_batch) flush();
      }
      near = far;
    }
  }

  SolidField finish() {
    flush();
    SolidField field = fragments_.to_spans();
    highest_.set_areas(field);
    return field;
  }

 private:
  static constexpr int cells_in_batch = 1024;

  // Floats count from the triangle's own row and base, so no rounding depends on the tile.
  void add_profile(const std::array<Point, Profiles::points>& ring, int left, Row& row) {
    const Point origin{static_cast<double>(left), static_cast<double>(row.bottom)};
    const std::size_t index = profiles_.size++;
    NAVKILN_UNROLL
    for (std::size_t i = 0; i < ring.size(); ++i) {
      profiles_.x[i][index] = static_cast<float>((ring[i] - origin)[0]);
      profiles_.y[i][index] = static_cast<float>((ring[i] - origin)[1]);
    }
    profiles_.first_cell[index] = row.cells.first - left;
    profiles_.cell_count[index] = row.cells.end - row.cells.first;
    row.heights = sloping_cells_;
    sloping_cells_ += profiles_.cell_count[index];
  }

  NAVKILN_NEVER_INLINE void flush() {
    row_heights_(profiles_, bottoms_.data(), tops_.data());
    for (const Row& row : std::span(rows_).first(row_count_)) {
      if (row.heights < 0) {
        add_fragments(row,
                      [bottom = row.bottom, top = row.top](int) { return std::pair(bottom, top); });
      } else {
        add_fragments(
            row, [base = row.bottom, bottoms = &bottoms_[row.heights], tops = &tops_[row.heights]](
                     int i) { return std::pair(base + bottoms[i], base + tops[i]); });
      }
    }
    if (highest_.is_needed()) note_tops();
    row_count_ = profiles_.size = 0;
    sloping_cells_ = 0;
  }

  NAVKILN_NEVER_INLINE void note_tops() {
    for (const Row& row : std::span(rows_).first(row_count_)) {
      if (!row.faces_up) continue;
      const Area area = voxels::area_of(row.face);
      for (int i = 0; i < row.cells.end - row.cells.first; ++i) {
        highest_.note(row.column + i, area,
                      row.heights < 0 ? row.top : row.bottom + tops_[row.heights + i]);
      }
    }
  }

  template <class Heights>
  void add_fragments(const Row& row, Heights heights) {
    const int count = row.cells.end - row.cells.first;
    if (!row.faces_up) {
      fragments_.add_row(row.column, count, [heights, face = row.face](int i) {
        return voxels::Fragment{heights(i).first, heights(i).second, face};
      });
      return;
    }
    const Stretch& near = row.near_corners;
    const Stretch& far = row.far_corners;
    const int inner = std::max(near.first, far.first) - row.cells.first;
    const Stretch whole{inner, std::max(inner, std::min(near.end, far.end) - 1 - row.cells.first)};
    fragments_.add_row(row.column, count, [&, heights, whole, face = row.face](int i) {
      unsigned corners = 0b1111;
      if (whole.holds(i) == 0) {
        const int x = row.cells.first + i;
        corners =
            near.holds(x) | far.holds(x) << 1 | far.holds(x + 1) << 2 | near.holds(x + 1) << 3;
      }
      return voxels::Fragment{heights(i).first, heights(i).second, face | corners};
    });
  }

  const Tile tile_;
  RowHeights row_heights_;
  std::array<Row, Profiles::capacity> rows_;
  std::size_t row_count_ = 0;
  Profiles profiles_;  // of the rows that slope
  int sloping_cells_ = 0;
  Array<std::int32_t> bottoms_;  // of those cells
  Array<std::int32_t> tops_;
  voxels::Fragments fragments_;
  voxels::HighestFaces highest_;
};

}  // namespace

SolidField rasterize(const VoxelizeRequest& request, std::span<const std::uint32_t> order,
                     RowHeights row_heights, Memory* memory) {
  Rasterizer rasterizer(request, row_heights, memory);
  for (std::size_t i = 0; i < order.size(); ++i) {
    const GridTriangle& soon = request.triangles[order[std::min(i + 4, order.size() - 1)]];
    NAVKILN_PREFETCH(&soon);
    NAVKILN_PREFETCH(&soon.area);
    rasterizer.add(request.triangles[order[i]]);
  }
  return rasterizer.finish();
}

}  // namespace navkiln::conservative
