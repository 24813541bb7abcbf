#include "panel_tree.hpp"

#include <vector>

#include "tile_cutter.hpp"

namespace navkiln {

const BoxTree& PanelTree::boxes() const {
  return boxes_.get([&] {
    std::vector<Bounds> boxes;
    boxes.reserve(walls_.panels.size());
    for (const WallPanel& panel : walls_.panels) {
      boxes.push_back(bounds_of(panel, {}).grown({margin_, 0, margin_}));
    }
    return BoxTree(boxes);
  });
}

}  // namespace navkiln
