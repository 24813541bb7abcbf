#include "faces.hpp"

#include <numeric>
#include <tuple>

namespace navkiln::walls {
namespace {

Face::Kind kind_of(Slope slope, Vec3 normal, const Body& body) {
  if (slope <= body.slope && normal.y > 0) return Face::Kind::tread;
  if (slope < 8900 && normal.y > 0) return Face::Kind::steep;
  return slope > 9100 && normal.y < 0 ? Face::Kind::overhang : Face::Kind::upright;
}

void start_at_least_corner(std::array<Vec3, 3>& corners) {
  const auto is_less = [](Vec3 a, Vec3 b) {
    return std::tie(a.x, a.z, a.y) < std::tie(b.x, b.z, b.y);
  };
  const auto [a, b, c] = corners;
  if (is_less(b, a) && !is_less(c, b)) {
    corners = {b, c, a};
  } else if (is_less(c, a)) {
    corners = {c, a, b};
  }
}

}  // namespace

bool Face::overlaps(double x, double z, double half) const {
  if (x + half < bounds.low.x || x - half > bounds.high.x || z + half < bounds.low.z ||
      z - half > bounds.high.z) {
    return false;
  }
  const auto is_inside = [&](Vec3 from, Vec3 to) {
    return turn(from, to, {x, 0, z}) + half * (std::abs(to.x - from.x) + std::abs(to.z - from.z)) >= 0;
  };
  const auto& [a, b, c] = corners;
  return is_inside(a, b) && is_inside(b, c) && is_inside(c, a);
}

Faces::Faces(const Tile& tile, std::span<const GridTriangle> triangles, const OpenField& field,
             const Body& body, Memory* memory)
    : faces_(memory),
      squares_(tile, std::max(4, static_cast<int>(body.radius))),
      first_(squares_.size() + 1, 0, memory),
      entries_(memory),
      last_query_(memory) {
  const FloorHeights heights(tile, field, body, memory);
  const Vec3 corner{static_cast<double>(tile.x), 0, static_cast<double>(tile.z)};
  faces_.reserve(triangles.size());
  for (const GridTriangle& triangle : triangles) {
    const Bounds on_grid = bounds_of(triangle.corners);
    const Bounds box{on_grid.low - corner, on_grid.high - corner};
    const FloorHeights::Bits floors = heights.near(box);
    const double under_head = box.low.y - body.height;
    const double rise = body.link_rise + 1;
    if ((floors.any & heights.between(under_head, box.high.y + rise + body.climb)) == 0) continue;

    const auto& [a, b, c] = triangle.corners;
    Face& face = faces_.emplace_back(Face{{a - corner, b - corner, c - corner}, {}, box});
    start_at_least_corner(face.corners);
    face.normal = cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]);
    face.kind = kind_of(triangle.slope, face.normal, body);
    face.may_border = (floors.any & heights.between(box.low.y - rise, box.high.y + rise)) != 0;
    // A tread is in the way only as a ceiling, and a steep face also of those who stand on it.
    const double highest = box.high.y + (face.kind == Face::Kind::steep ? 1 : 1 - body.climb);
    face.may_obstruct = ((face.kind == Face::Kind::tread ? floors.rim : floors.any) &
                         heights.between(under_head, highest)) != 0;
  }
  last_query_.resize(faces_.size());
  fill_squares(memory);
}

// Faces that look down neither carry the agent nor close a crack.
void Faces::fill_squares(Memory* memory) {
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t face = 0;
  };
  Array<Run> runs(memory);
  runs.reserve(2 * faces_.size());
  for (std::uint32_t index = 0; index < faces_.size(); ++index) {
    const Face& face = faces_[index];
    if (face.kind == Face::Kind::overhang) continue;
    squares_.for_each_row(face.corners, face.bounds, 0, [&](std::size_t first, std::size_t last) {
      runs.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last), index});
      for (; first < last; ++first) ++first_[first];
    });
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  entries_.resize(first_.back());
  for (const Run& run : runs) {
    const Bounds& box = faces_[run.face].bounds;
    // A float holds whole steps exactly.
    const Entry entry{static_cast<float>(std::floor(box.low.y)),
                      static_cast<float>(std::ceil(box.high.y)), run.face};
    for (std::uint32_t square = run.first; square < run.last; ++square) {
      entries_[--first_[square]] = entry;
    }
  }
}

std::optional<double> Faces::top_at(double x, double z, double half, double low, double high,
                                    Face::Kind steepest) const {
  double top = -infinity;
  const std::size_t square = squares_.at(x, z);
  for (const Entry& entry : entries_in(square, square + 1)) {
    if (entry.high < low || entry.low > high) continue;
    const Face& face = faces_[entry.face];
    if (face.kind > steepest || !face.overlaps(x, z, half)) continue;
    const double in_middle = face.height_at(x, z);
    const double rise = half * (std::abs(face.normal.x) + std::abs(face.normal.z)) / face.normal.y;
    if (std::max(in_middle - rise, face.bounds.low.y) > high) continue;
    top = std::max(top, std::min({in_middle + rise, face.bounds.high.y, high}));
  }
  return top >= low ? std::optional(top) : std::nullopt;
}

}  // namespace navkiln::walls
