#pragma once

#include <navkiln/wall_panels.hpp>

#include "box_tree.hpp"
#include "sharing.hpp"

namespace navkiln {

// The panels of one mesh or tile, with a box round each. Any thread may ask.
class PanelTree {
 public:
  // `walls` must outlive it. Points within `tolerance` of a face are on it, and so in its box.
  PanelTree(const WallPanels& walls, double tolerance) : walls_(walls), margin_(2 * tolerance) {}

  [[nodiscard]] const WallPanels& walls() const { return walls_; }

  // They count from the panels' origin. Built at the first question, since many are never asked.
  [[nodiscard]] const BoxTree& boxes() const;

 private:
  const WallPanels& walls_;
  double margin_;
  Lazy<BoxTree> boxes_;
};

}  // namespace navkiln
