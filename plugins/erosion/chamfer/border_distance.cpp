#include "border_distance.hpp"

#include <algorithm>

namespace navkiln::chamfer {

BorderDistance distance_to_border(const OpenField& field, Memory* memory) {
  BorderDistance distance(field.size(), 0, memory);
  // Each floor waits for the one before it, so that one's distance is kept at hand and used last.
  FloorId last = no_floor;
  std::uint32_t last_distance = 0;
  const auto settle = [&](FloorId floor, std::uint32_t known, Side in_row, Side to_row) {
    const FloorId other_row = field.neighbours[floor][to_row];
    const auto& beside = field.neighbours[other_row];
    const std::uint32_t diagonal = std::min(distance[beside[low_x]], distance[beside[high_x]]);
    const std::uint32_t across = std::min({known, distance[other_row] + 2, diagonal + 3});
    const FloorId before = field.neighbours[floor][in_row];
    if (before != last) last_distance = distance[before];
    distance[floor] = last_distance = std::min(across - 2, last_distance) + 2;
    last = floor;
  };
  for (const FloorId floor : field.floors()) settle(floor, UINT32_MAX, low_x, low_z);
  for (FloorId floor(field.size() - 1); floor != no_floor; --floor.value) {
    settle(floor, distance[floor], high_x, high_z);
  }
  return distance;
}

}  // namespace navkiln::chamfer
