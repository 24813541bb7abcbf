#include "floor_walk.hpp"

#include <utility>

#include <navkiln/kit/geometry/rings.hpp>

namespace navkiln {

std::size_t FloorWalk::straightest(const Vertex& from, std::span<const Vertex> targets) {
  last_walk_.resize(field_.size());
  double leeway = 0.75;  // just takes in every cell that the line touches
  for (bool hemmed_in = true; hemmed_in; leeway *= 1.5) {
    hemmed_in = false;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const Outcome outcome = walk(from, targets[i], leeway);
      if (outcome == Outcome::arrived) return i;
      hemmed_in = hemmed_in || outcome == Outcome::hemmed_in;
    }
  }
  return 0;
}

FloorWalk::Outcome FloorWalk::walk(const Vertex& from, const Vertex& to, double leeway) {
  Outcome outcome = Outcome::cut_off;
  last_walk_[no_floor] = last_walk_[from.floor] = ++walk_;
  for (open_.assign(1, from.floor); !open_.empty();) {
    const FloorId floor = open_.back();
    open_.pop_back();
    if (floor == to.floor) return Outcome::arrived;
    for (const FloorId next : field_.neighbours[floor]) {
      if (std::exchange(last_walk_[next], walk_) == walk_) continue;
      const Vec3 centre{field_.cell[next].x + 0.5, 0, field_.cell[next].z + 0.5};
      if (kit::ground_distance_to_segment(centre, from.position, to.position) <= leeway) {
        open_.push_back(next);
      } else {
        outcome = Outcome::hemmed_in;
      }
    }
  }
  return outcome;
}

}  // namespace navkiln
