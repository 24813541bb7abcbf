#include "common/border_distance.hpp"

#include <algorithm>

namespace navkiln::kit {

BorderDistance distance_to_border(const OpenField& field, Memory* memory) {
  BorderDistance distance(field.size(), 0, memory);
  const auto through = [&](FloorId floor, Side in_row, Side to_row) {
    const FloorId other_row = field.neighbours[floor][to_row];
    const auto& beside = field.neighbours[other_row];
    const std::uint32_t diagonal = std::min(distance[beside[low_x]], distance[beside[high_x]]);
    return std::min(std::min(distance[other_row] + 2, diagonal + 3),
                    distance[field.neighbours[floor][in_row]] + 2);
  };
  for (const FloorId floor : field.floors()) distance[floor] = through(floor, low_x, low_z);
  for (FloorId floor(field.size() - 1); floor != no_floor; --floor.value) {
    distance[floor] = std::min(distance[floor], through(floor, high_x, high_z));
  }
  return distance;
}

}  // namespace navkiln::kit
