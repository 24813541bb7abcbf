#pragma once

#include <cstdint>
#include <navkiln/wall_panels.hpp>
#include <span>
#include <vector>

// Wall panels as a file holds them, which navkiln.fbs describes. A detailed level has many more
// panels than polygons, but few shapes of them. Packing keeps each panel once, in no order.
namespace navkiln {

struct PackedWalls {
  double step = 1;  // the largest power of two of which every coordinate is a multiple
  std::vector<std::uint8_t> bytes;
};

PackedWalls pack_walls(std::span<const WallPanel> panels);

// Throws `Error` if they are damaged.
std::vector<WallPanel> unpack_walls(std::span<const std::uint8_t> bytes, double step);

}  // namespace navkiln
