#include "wall_packing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <navkiln/error.hpp>

namespace navkiln {
namespace {

// A signed count. Its sums wrap round, so that no file makes one overflow.
using Steps = std::uint64_t;

// A panel's shape and then its position, so that sorting brings those of one shape together.
constexpr std::size_t field_count = 10;
using Placed = std::array<std::int64_t, field_count>;

std::array<float, field_count> numbers_of(const WallPanel& panel) {
  return std::bit_cast<std::array<float, field_count>>(panel);
}

Placed in_steps(const WallPanel& panel, double step) {
  const auto from = [step](float first, float second) -> std::int64_t {
    return static_cast<Steps>(std::llround(second / step)) - std::llround(first / step);
  };
  const auto& [bottom, top, low, high] = panel;
  return {from(bottom, top),
          from(low.start_x, low.end_x),
          from(low.start_z, low.end_z),
          from(low.start_x, high.start_x),
          from(low.start_z, high.start_z),
          from(low.end_x, high.end_x),
          from(low.end_z, high.end_z),
          from(0, bottom),
          from(0, low.start_x),
          from(0, low.start_z)};
}

// The exponent of the step. Numbers are rounded only if they span more than 62 bits.
int step_exponent(std::span<const WallPanel> panels) {
  float largest = 0;
  for (const WallPanel& panel : panels) {
    for (const float number : numbers_of(panel)) largest = std::max(largest, std::abs(number));
  }
  if (largest == 0 || !std::isfinite(largest)) return 0;
  const int finest = std::ilogb(largest) - 61;
  const double scale = std::ldexp(1.0, -finest);
  Steps bits = 0;
  for (const WallPanel& panel : panels) {
    for (const float number : numbers_of(panel)) bits |= std::llround(number * scale);
  }
  return finest + std::countr_zero(bits);
}

void put(Steps value, std::vector<std::uint8_t>& bytes) {
  Steps zigzag = value << 1 ^ (0 - (value >> 63));
  for (; zigzag >= 0x80; zigzag >>= 7) bytes.push_back(static_cast<std::uint8_t>(zigzag | 0x80));
  bytes.push_back(static_cast<std::uint8_t>(zigzag));
}

Steps take(std::span<const std::uint8_t>& bytes) {
  Steps zigzag = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const std::uint8_t byte = bytes.front();
    bytes = bytes.subspan(1);
    zigzag |= Steps{byte & 0x7FU} << shift;
    if (byte < 0x80) return zigzag >> 1 ^ (0 - (zigzag & 1));
  }
  throw Error("a wall has a number with no end");
}

}  // namespace

PackedWalls pack_walls(std::span<const WallPanel> panels) {
  PackedWalls packed{.step = std::ldexp(1.0, step_exponent(panels))};
  std::vector<Placed> sorted;
  sorted.reserve(panels.size());
  for (const WallPanel& panel : panels) sorted.push_back(in_steps(panel, packed.step));
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  Placed before{};
  for (const Placed& panel : sorted) {
    Steps changed = 0;
    for (std::size_t i = 0; i < panel.size(); ++i) {
      changed = changed << 1 | (panel[i] != before[i] ? 1 : 0);
    }
    put(changed, packed.bytes);
    for (std::size_t i = 0; i < panel.size(); ++i) {
      if (panel[i] != before[i]) put(static_cast<Steps>(panel[i]) - before[i], packed.bytes);
    }
    before = panel;
  }
  return packed;
}

std::vector<WallPanel> unpack_walls(std::span<const std::uint8_t> bytes, double step) {
  const auto number_of = [step](Steps steps) {
    const double number = static_cast<double>(static_cast<std::int64_t>(steps)) * step;
    if (std::abs(number) <= std::numeric_limits<float>::max()) return static_cast<float>(number);
    throw Error("a wall has a coordinate that is not a finite number");
  };
  std::vector<WallPanel> panels;
  std::array<Steps, field_count> fields{};
  while (!bytes.empty()) {
    const Steps changed = take(bytes);
    if (changed >> field_count != 0) throw Error("a wall has an unknown field");
    for (std::size_t i = 0; i < field_count; ++i) {
      if ((changed >> (field_count - 1 - i) & 1) != 0) fields[i] += take(bytes);
    }
    const auto [height, run_x, run_z, start_x, start_z, end_x, end_z, y, x, z] = fields;
    panels.push_back({number_of(y),
                      number_of(y + height),
                      {number_of(x), number_of(z), number_of(x + run_x), number_of(z + run_z)},
                      {number_of(x + start_x), number_of(z + start_z), number_of(x + run_x + end_x),
                       number_of(z + run_z + end_z)}});
  }
  return panels;
}

}  // namespace navkiln
