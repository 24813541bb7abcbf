#pragma once

#include <memory>
#include <vector>

#include "laid_tiles.hpp"
#include "panel_crossing.hpp"

namespace navkiln {

// Finds the walls on a line. Any thread may ask.
class WallIndex {
 public:
  // `walls` must outlive it. Points within `tolerance` of a face are on it.
  WallIndex(const WallPanels& walls, double tolerance)
      : original_(std::make_shared<PanelTree>(walls, tolerance)), tolerance_(tolerance) {}

  // Within the square of a laid tile only its panels count, and they count only there. `tiles` must
  // outlive it.
  WallIndex(const WallIndex& original, const LaidTiles& tiles)
      : original_(original.original_), tiles_(&tiles), tolerance_(original.tolerance_) {}

  [[nodiscard]] bool empty() const {
    return tiles_ == nullptr && original_->walls().panels.empty();
  }
  [[nodiscard]] double tolerance() const { return tolerance_; }

  // Whether the box of any of the original's panels touches `region`.
  [[nodiscard]] bool may_touch(const Bounds& region) const;

  // Sets `crossings` to those on the way to `to` at the height of `from`, nearest first. A point
  // on a face is in front of it, so a line into that face crosses it at a distance of 0. A face
  // that `to` is on is not crossed.
  void list_crossings(Vec3 from, Vec3 to, std::vector<WallCrossing>& crossings) const;

  // Where `point` gets by rising to `height`. It slides along any wall that leans over it.
  [[nodiscard]] Vec3 risen(Vec3 point, double height) const;

  // Whether `point` lands on the front of a leaning wall as it falls to `height`.
  [[nodiscard]] bool stops_fall(Vec3 point, double height) const;

 private:
  template <class Visit>
  void for_each_tree(const Bounds& region, const Visit& visit) const;
  template <class Visit>
  void for_each_piercing(Vec3 foot, double height, const Visit& visit) const;
  [[nodiscard]] bool counts_at(Vec3 place, const LaidTile* tile) const;

  std::shared_ptr<const PanelTree> original_;
  const LaidTiles* tiles_ = nullptr;
  double tolerance_;
};

}  // namespace navkiln
