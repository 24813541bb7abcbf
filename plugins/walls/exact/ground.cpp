#include "ground.hpp"

#include <numeric>
#include <tuple>
#include <utility>

namespace navkiln::walls {

bool Face::overlaps(kit::Vec2 point, double half) const {
  const auto inside = [&](Vec3 from, Vec3 to) {
    return turn(from, to, {point.x, 0, point.z}) +
           half * (std::abs(to.x - from.x) + std::abs(to.z - from.z));
  };
  const auto& [a, b, c] = corners;
  return std::min({inside(a, b), inside(b, c), inside(c, a)}) >= 0;
}

Ground::Ground(const Tile& tile, const Body& body, Array<Face> faces, Memory* memory)
    : faces_(std::move(faces)),
      squares_(tile,
               static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(4.0, body.radius))))),
      first_(squares_.size() + 1, 0, memory),
      entries_(memory),
      last_query_(faces_.size(), 0, memory),
      found_(memory) {
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t face = 0;
  };
  Array<Run> runs(memory);
  runs.reserve(2 * faces_.size());
  for (std::uint32_t face = 0; face < faces_.size(); ++face) {
    const auto& corners = faces_[face].corners;
    squares_.for_each_row(corners, Box::of(corners), 0, [&](std::size_t first, std::size_t last) {
      runs.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last), face});
      for (; first < last; ++first) ++first_[first];
    });
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  entries_.resize(first_.back());
  for (const Run& run : runs) {
    const Entry entry{Box::of(faces_[run.face].corners), run.face};
    for (std::uint32_t square = run.first; square < run.last; ++square) {
      entries_[--first_[square]] = entry;
    }
  }
}

// The list is filled without a branch, which would be mispredicted.
std::span<const std::uint32_t> Ground::near(Vec3 from, Vec3 to, double margin, const Bounds& box) {
  const std::uint32_t query = ++query_;
  const std::array segment{from, to, to};
  const Box wanted = Box::of(box);
  std::size_t count = 0;
  squares_.for_each_row(segment, Box::of(segment), margin,
                        [&](std::size_t first, std::size_t last) {
                          if (found_.size() <= count + entries_in(first, last).size())
                            found_.resize(2 * (count + entries_in(first, last).size()) + 1);
                          std::uint32_t* end = found_.data() + count;
                          for (const Entry& entry : entries_in(first, last)) {
                            *end = entry.face;
                            end += entry.box.touches(wanted) ? 1 : 0;
                          }
                          count = static_cast<std::size_t>(end - found_.data());
                        });
  std::uint32_t* end = found_.data();
  for (const std::uint32_t face : std::span(found_).first(count)) {
    *end = face;
    end += std::exchange(last_query_[face], query) != query ? 1 : 0;
  }
  return {found_.data(), end};
}

std::optional<Ground::Top> Ground::top_at(double x, double z, double half, double low, double high,
                                          Lie steepest) const {
  Top top{-infinity};
  const Box wanted{lanes_of(x - half, low, z - half), lanes_of(x + half, high, z + half)};
  const std::size_t square = squares_.at(x, z);
  for (const Entry& entry : entries_in(square, square + 1)) {
    if (!entry.box.touches(wanted)) continue;
    const Face& face = faces_[entry.face];
    if (face.lie > steepest || !face.overlaps({x, z}, half)) continue;
    const double in_middle = face.height_at({x, z});
    const double rise = half * (std::abs(face.gradient.x) + std::abs(face.gradient.z));
    if (in_middle - rise > high) continue;
    const auto& [a, b, c] = face.corners;
    const double height = std::min({in_middle + rise, std::max({a.y, b.y, c.y}), high});
    // The planes break ties, so that the order of the triangles does not.
    const auto plane = [&](const Face& of) {
      return std::tuple(of.height_at({x, z}), of.gradient.x, of.gradient.z);
    };
    if (height > top.height || (height == top.height && plane(face) > plane(*top.face)))
      top = {height, &face};
  }
  return top.height >= low ? std::optional(top) : std::nullopt;
}

}  // namespace navkiln::walls
