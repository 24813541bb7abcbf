#include "highest_faces.hpp"

#include <algorithm>
#include <cmath>
#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/kit/geometry/clipping.hpp>
#include <tuple>

#include "fragments.hpp"

namespace navkiln::voxels {
namespace {

constexpr Slope upright = 9000;

// A face's plane over one cell.
struct Plane {
  double height = -infinity;  // in the middle
  double per_x = 0;
  double per_z = 0;

  [[nodiscard]] double at(Vec3 offset) const {
    return height + per_x * offset.x + per_z * offset.z;
  }

  // How far rounding its corners can move it. Faces as close as that are coplanar.
  [[nodiscard]] double slack() const {
    return height_slack + (std::abs(per_x) + std::abs(per_z)) / 64;
  }
};

// A face's point in one cell: the one that is nearest to the middle.
struct Sample {
  Plane plane;
  Vec3 offset;  // from the middle
  double height = -infinity;
  Area area = Area::ground;
  bool in_middle = false;

  // The planes break ties, so that the order of the triangles does not.
  [[nodiscard]] bool is_above(const Sample& other) const {
    const auto rank = [](const Sample& sample) {
      return std::tie(sample.in_middle, sample.height, sample.area, sample.plane.height,
                      sample.plane.per_x, sample.plane.per_z);
    };
    return rank(*this) > rank(other);
  }

  // Whether this face lies on the other's plane or above it, both where it is and in the middle.
  [[nodiscard]] bool reaches(const Plane& other) const {
    return std::min(plane.height - other.height, height - other.at(offset)) >= -other.slack();
  }
};

// A triangle that faces up.
class Face {
 public:
  Face(const GridTriangle& triangle, const Bounds& bounds, Vec3 normal)
      : triangle_(triangle),
        bottom_(bounds.low.y),
        top_(bounds.high.y),
        per_x_(-normal.x / normal.y),
        per_z_(-normal.z / normal.y),
        half_rise_((std::abs(per_x_) + std::abs(per_z_)) / 2) {}

  [[nodiscard]] const std::array<Vec3, 3>& corners() const { return triangle_.corners; }

  // False unless it is within a step of the span's top, and its nearest point is in the cell.
  bool sample(int x, int z, const Span& span, Sample& sample) const {
    const auto& [a, b, c] = triangle_.corners;
    const Vec3 middle{x + 0.5, 0, z + 0.5};
    const double height = a.y + per_x_ * (middle.x - a.x) + per_z_ * (middle.z - a.z);
    if (std::min(top_, height + half_rise_) <= span.top - 2) return false;
    if (std::max(bottom_, height - half_rise_) > span.top + 0.5) return false;
    sample.plane = {height, per_x_, per_z_};
    sample.area = triangle_.area;
    sample.offset = {};
    double least = infinity;
    const auto try_edge = [&](Vec3 from, Vec3 to) {
      if (turn(from, to, middle) >= 0) return;
      const Vec3 offset = nearest_on_segment(middle, from, to) - middle;
      if (ground_dot(offset, offset) >= least) return;
      least = ground_dot(offset, offset);
      sample.offset = offset;
    };
    try_edge(a, b);
    try_edge(b, c);
    try_edge(c, a);
    sample.in_middle = least == infinity;
    sample.height = sample.plane.at(sample.offset);
    return sample.height <= span.top + 0.5 && sample.height >= span.bottom - 0.5 &&
           std::max(std::abs(sample.offset.x), std::abs(sample.offset.z)) < 0.5 - 1e-6;
  }

 private:
  const GridTriangle& triangle_;
  double bottom_;
  double top_;
  double per_x_;
  double per_z_;
  double half_rise_;  // from the middle of a cell to its highest corner
};

// The spans at whose tops area types meet, and a summed-area table of them.
class AreaBorders {
 public:
  // `steps_in(column)` has the bits of the heights at which they meet.
  template <class Steps>
  AreaBorders(const Tile& tile, const SolidField& field, Steps steps_in, Memory* memory)
      : stride_(tile.width + 1),
        sums_(stride_ * (tile.depth + 1), memory),
        contested_(field.spans.size(), 0, memory) {
    std::size_t column = 0;
    for (int z = 0; z < tile.depth; ++z) {
      std::uint32_t* const row = &sums_[(z + 1) * stride_ + 1];
      const std::uint32_t* const before = row - stride_;
      std::uint32_t in_row = 0;
      for (int x = 0, width = tile.width; x < width; ++x, ++column) {
        if (const std::uint32_t steps = steps_in(column)) in_row += mark(field, column, steps);
        row[x] = before[x] + in_row;
      }
    }
  }

  [[nodiscard]] bool holds(SpanId span) const { return contested_[span] != 0; }
  [[nodiscard]] std::size_t count() const { return sums_.back(); }

  [[nodiscard]] bool any_in(CellRange cells, CellRange rows) const {
    if (cells.first > cells.last || rows.first > rows.last) return false;
    const std::uint32_t* const near = &sums_[rows.first * stride_];
    const std::uint32_t* const far = &sums_[(rows.last + 1) * stride_];
    return far[cells.last + 1] - far[cells.first] != near[cells.last + 1] - near[cells.first];
  }

 private:
  std::uint32_t mark(const SolidField& field, std::size_t column, std::uint32_t steps) {
    std::uint32_t count = 0;
    for (const SpanId id : field.column(column)) {
      const Span& span = field.spans[id];
      if (span.slope >= upright || (std::rotr(steps, span.top) & 1) == 0) continue;
      contested_[id] = 1;
      ++count;
    }
    return count;
  }

  std::size_t stride_;
  Array<std::uint32_t> sums_;
  Table<SpanId, std::uint8_t> contested_;
};

// Keeps, for each span, the highest sample of each area type within a step of its top.
class Sampler {
 public:
  Sampler(const Tile& tile, const AreaBorders& area_borders, SolidField& field, Memory* memory)
      : tile_(tile),
        area_borders_(area_borders),
        field_(field),
        entries_(memory),
        first_entry_(field.spans.size(), 0, memory) {
    entries_.reserve(2 * area_borders.count() + 1);
    entries_.emplace_back();
  }

  void add(const GridTriangle& triangle) {
    const Bounds bounds = kit::bounds_of(triangle.corners);
    const CellRange cells = within(bounds.low.x, bounds.high.x, tile_.x, tile_.width);
    const CellRange rows = within(bounds.low.z, bounds.high.z, tile_.z, tile_.depth);
    if (!area_borders_.any_in(cells, rows)) return;
    const Vec3 normal = normal_of(triangle);
    if (normal.y <= 0) return;
    const Face face(triangle, bounds, normal);
    for (int z = rows.first; z <= rows.last; ++z) {
      if (area_borders_.any_in(cells, {z, z})) add_row(face, cells, z);
    }
  }

  void set_areas() {
    for (const SpanId span : first_entry_.ids()) {
      if (first_entry_[span] != 0) field_.spans[span].area = winner_from(first_entry_[span]);
    }
  }

 private:
  struct Entry {
    Sample sample;
    std::uint32_t next = 0;  // of the same span. The first entry ends every list
  };

  // In tile coordinates.
  static CellRange within(double low, double high, int origin, int count) {
    return {std::max(round_down(low) - origin, 0), std::min(round_up(high) - origin, count) - 1};
  }

  void add_row(const Face& face, CellRange cells, int z) {
    if (cells.last - cells.first > 2) {
      const Bounds reach = kit::bounds_in_row(face.corners(), tile_.z + z, tile_.z + z + 1);
      cells = within(reach.low.x, reach.high.x, tile_.x, tile_.width);
    }
    Sample sample;
    for (int x = cells.first; x <= cells.last; ++x) {
      for (const SpanId id : field_.column(tile_.column(x, z))) {
        if (!area_borders_.holds(id)) continue;
        if (face.sample(tile_.x + x, tile_.z + z, field_.spans[id], sample)) keep(id, sample);
      }
    }
  }

  void keep(SpanId span, const Sample& sample) {
    for (std::uint32_t i = first_entry_[span]; i != 0; i = entries_[i].next) {
      Sample& rival = entries_[i].sample;
      if (rival.area != sample.area) continue;
      if (sample.is_above(rival)) rival = sample;
      return;
    }
    entries_.push_back({sample, first_entry_[span]});
    first_entry_[span] = static_cast<std::uint32_t>(entries_.size() - 1);
  }

  [[nodiscard]] Area winner_from(std::uint32_t first) const {
    const Sample* highest = &entries_[first].sample;
    for (std::uint32_t i = entries_[first].next; i != 0; i = entries_[i].next) {
      if (entries_[i].sample.is_above(*highest)) highest = &entries_[i].sample;
    }
    Area area = highest->area;
    for (std::uint32_t i = first; i != 0; i = entries_[i].next) {
      const Sample& sample = entries_[i].sample;
      if (sample.area > area && sample.reaches(highest->plane)) area = sample.area;
    }
    return area;
  }

  Tile tile_;
  const AreaBorders& area_borders_;
  SolidField& field_;
  Array<Entry> entries_;
  Table<SpanId, std::uint32_t> first_entry_;
};

bool has_several_areas(std::span<const GridTriangle> triangles) {
  return std::any_of(triangles.begin(), triangles.end(), [&](const GridTriangle& triangle) {
    return triangle.area != triangles.front().area;
  });
}

}  // namespace

HighestFaces::HighestFaces(const VoxelizeRequest& request, Memory* memory)
    : request_(request),
      columns_(has_several_areas(request.triangles) ? request.tile.column_count() : 0, memory) {}

void HighestFaces::set_areas(SolidField& field) const {
  if (!is_needed()) return;
  Memory* const memory = columns_.get_allocator().resource();
  const AreaBorders area_borders(
      request_.tile, field,
      [&](std::size_t column) { return columns_[column].ground & columns_[column].others; },
      memory);
  if (area_borders.count() == 0) return;
  Sampler sampler(request_.tile, area_borders, field, memory);
  for (const GridTriangle& triangle : request_.triangles) {
    if (triangle.slope < upright) sampler.add(triangle);
  }
  sampler.set_areas();
}

}  // namespace navkiln::voxels
