#pragma once

#include <mutex>
#include <navkiln/wall_panels.hpp>
#include <optional>
#include <vector>

#include "box_tree.hpp"

namespace navkiln {

// Where a level line passes through a wall. Faces that coincide there are one crossing.
struct WallCrossing {
  double distance = 0;  // from the line's start
  Vec3 start;           // of the first face, at the line's height
  Vec3 end;
  double bottom = infinity;
  double front_top = -infinity;  // of the faces that the line meets from the front
  double back_top = -infinity;

  [[nodiscard]] bool enters() const { return front_top > -infinity; }
  [[nodiscard]] bool leaves() const { return back_top > -infinity; }
};

// Finds the walls on a line. Any thread may ask.
class WallIndex {
 public:
  // `walls` must outlive it. Points within `tolerance` of a face are on it.
  WallIndex(const WallPanels& walls, double tolerance) : walls_(walls), tolerance_(tolerance) {}

  [[nodiscard]] bool empty() const { return walls_.panels.empty(); }
  [[nodiscard]] double tolerance() const { return tolerance_; }

  // Sets `crossings` to those on the way to `to` at the height of `from`, nearest first. A point
  // on a face is in front of it, so a line into that face crosses it at a distance of 0. A face
  // that `to` is on is not crossed.
  void list_crossings(Vec3 from, Vec3 to, std::vector<WallCrossing>& crossings) const;

  // Where `point` gets by rising to `height`. It slides along any wall that leans over it.
  [[nodiscard]] Vec3 risen(Vec3 point, double height) const;

  // Whether `point` lands on the front of a leaning wall as it falls to `height`.
  [[nodiscard]] bool stops_fall(Vec3 point, double height) const;

 private:
  // Built at the first question, since many meshes are never asked.
  [[nodiscard]] const BoxTree& tree() const;

  const WallPanels& walls_;
  double tolerance_;
  mutable std::once_flag built_;
  mutable std::optional<BoxTree> tree_;
};

}  // namespace navkiln
