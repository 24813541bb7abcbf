#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <functional>
#include <navkiln/geometry.hpp>
#include <tuple>

namespace navkiln {

// A tile's place on a grid that is fixed in the world, with Y up. Tiles are in order row by row.
struct TileKey {
  std::int64_t x = 0;
  std::int64_t z = 0;

  bool operator==(const TileKey&) const = default;
  std::strong_ordering operator<=>(const TileKey& other) const {
    return std::tie(z, x) <=> std::tie(other.z, other.x);
  }
};

// Squares on the ground, with Y up. The tile (0, 0) has its least corner at the origin.
struct TileGrid {
  double side = 1;

  [[nodiscard]] TileKey key_at(Vec3 point) const {
    const auto index = [this](double place) {
      constexpr double farthest = 1LL << 52;
      return static_cast<std::int64_t>(std::clamp(std::floor(place / side), -farthest, farthest));
    };
    return {index(point.x), index(point.z)};
  }

  // It has every height.
  [[nodiscard]] Bounds square(TileKey key) const {
    const auto at = [this](std::int64_t index) { return static_cast<double>(index) * side; };
    return {{at(key.x), -infinity, at(key.z)}, {at(key.x + 1), infinity, at(key.z + 1)}};
  }

  bool operator==(const TileGrid&) const = default;
};

}  // namespace navkiln

template <>
struct std::hash<navkiln::TileKey> {
  std::size_t operator()(navkiln::TileKey key) const noexcept {
    const std::uint64_t mixed = static_cast<std::uint64_t>(key.x) * 0x9E3779B97F4A7C15 +
                                static_cast<std::uint64_t>(key.z) * 0xC2B2AE3D27D4EB4F;
    return static_cast<std::size_t>(mixed ^ mixed >> 32);
  }
};
