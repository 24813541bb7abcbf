#include "wall_joining.hpp"

#include <xxhash.h>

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

// With a hash table of linear probing.
void drop_repeated_panels(WallPanels& walls) {
  std::vector<WallPanel>& panels = walls.panels;
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * panels.size() + 1), UINT32_MAX);
  const std::size_t mask = slots.size() - 1;
  std::uint32_t kept = 0;
  for (const WallPanel panel : panels) {
    std::size_t slot = XXH3_64bits(&panel, sizeof(panel)) & mask;
    while (slots[slot] != UINT32_MAX && panels[slots[slot]] != panel) slot = (slot + 1) & mask;
    if (slots[slot] != UINT32_MAX) continue;
    slots[slot] = kept;
    panels[kept++] = panel;
  }
  panels.resize(kept);
}

}  // namespace navkiln
