#include "panel_tree.hpp"

#include <vector>

#include "tile_cutter.hpp"

namespace navkiln {

const BoxTree& PanelTree::boxes() const {
  std::call_once(built_, [&] {
    std::vector<Bounds> boxes;
    boxes.reserve(walls_.panels.size());
    for (const WallPanel& panel : walls_.panels) {
      boxes.push_back(bounds_of(panel, {}).grown({margin_, 0, margin_}));
    }
    boxes_.emplace(boxes);
  });
  return *boxes_;
}

}  // namespace navkiln
