#include "floor_heights.hpp"

#include <bit>

namespace navkiln::walls {
namespace {

// About two radii.
int side_shift_for(const Body& body) {
  return std::bit_width(static_cast<unsigned>(std::max(2 * body.radius, 4.0)) - 1);
}

}  // namespace

FloorHeights::FloorHeights(const Tile& tile, const OpenField& field, const Body& body,
                           Memory* memory)
    : shift_(std::bit_width(static_cast<unsigned>(std::clamp(body.climb, 1.0, 1e6))) - 1),
      squares_(tile, 1 << side_shift_for(body)),
      bits_(squares_.size(), memory) {
  const int side_shift = side_shift_for(body);
  const auto low_ceiling = static_cast<std::int32_t>(1.5 * body.height);
  for (const FloorId floor : field.floors()) {
    const auto [x, z] = field.cell[floor];
    const std::int32_t height = field.height[floor];
    const std::uint64_t bit = std::uint64_t{1} << (height >> shift_ & 63);
    const bool is_rim = lacks_a_link(field, floor) || field.ceiling[floor] - height < low_ceiling;
    Bits& bits = bits_[(z >> side_shift) * squares_.columns() + (x >> side_shift)];
    bits.any |= bit;
    bits.rim |= is_rim ? bit : 0;
  }
  spread_to_neighbours(memory);
}

void FloorHeights::spread_to_neighbours(Memory* memory) {
  for (const std::size_t stride : {std::size_t{1}, static_cast<std::size_t>(squares_.columns())}) {
    const Array<Bits> before(bits_, memory);
    for (std::size_t i = stride; i < bits_.size(); ++i) {
      for (const auto& [to, from] : {std::pair(i, i - stride), std::pair(i - stride, i)}) {
        bits_[to].any |= before[from].any;
        bits_[to].rim |= before[from].rim;
      }
    }
  }
}

FloorHeights::Bits FloorHeights::near(const Bounds& box) const {
  const std::size_t first = squares_.at(box.low.x, box.low.z);
  const std::size_t across = squares_.at(box.high.x, box.low.z) - first;
  const std::size_t last = squares_.at(box.low.x, box.high.z);
  Bits all;
  for (std::size_t row = first; row <= last; row += squares_.columns()) {
    for (std::size_t i = row; i <= row + across; ++i) {
      all.any |= bits_[i].any;
      all.rim |= bits_[i].rim;
    }
  }
  return all;
}

std::uint64_t FloorHeights::between(double low, double high) const {
  const std::int64_t first = static_cast<std::int64_t>(std::ceil(low)) >> shift_;
  const std::int64_t count = (static_cast<std::int64_t>(std::floor(high)) >> shift_) - first + 1;
  if (count <= 0) return 0;
  if (count >= 64) return UINT64_MAX;
  return std::rotl((std::uint64_t{1} << count) - 1, static_cast<int>(first & 63));
}

}  // namespace navkiln::walls
