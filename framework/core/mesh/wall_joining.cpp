#include "wall_joining.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace navkiln {

void add_walls(const WallPanels& more, WallPanels& walls) {
  const Vec3 shift = more.origin - walls.origin;
  const auto move = [](float& number, double by) { number = static_cast<float>(number + by); };
  for (WallPanel panel : more.panels) {
    move(panel.bottom, shift.y);
    move(panel.top, shift.y);
    for (WallPanel::Segment* segment : {&panel.at_bottom, &panel.at_top}) {
      move(segment->start_x, shift.x);
      move(segment->start_z, shift.z);
      move(segment->end_x, shift.x);
      move(segment->end_z, shift.z);
    }
    if (panel.bottom != panel.top) walls.panels.push_back(panel);
  }
}

void drop_repeated_panels(WallPanels& walls) {
  const auto bits = [](const WallPanel& panel) {
    return std::bit_cast<std::array<std::uint64_t, 5>>(panel);
  };
  std::ranges::sort(walls.panels, {}, bits);
  walls.panels.erase(std::unique(walls.panels.begin(), walls.panels.end()), walls.panels.end());
}

}  // namespace navkiln
