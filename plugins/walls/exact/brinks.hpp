#pragma once

#include <deque>

#include "barrier.hpp"
#include "candidates.hpp"
#include "support.hpp"

namespace navkiln::walls {

// The edges beyond which the ground drops by more than the climb. They shut a step that is too high
// from below as well.
class Brinks {
 public:
  Brinks(const TrimRequest& request, const Body& body, Ground& ground, Memory* memory);

  // Adds the edges at which the voxels do not rule out a brink.
  void list_edges(Candidates& candidates, Memory* memory);

  // Appends the brinks of one of those edges that concern a floor. Returns whether it has any.
  bool meet(std::uint32_t edge, FloorId floor, Array<Contact>& contacts);

  // A brink concerns the floors that are less than this above or below it. Another storey is
  // farther.
  static double window(const Body& body) { return std::max(body.height - 2, body.height / 2); }

 private:
  using DropId = Id<struct DropTag>;

  struct Drop {
    Vec3 from;
    Vec3 to;
    Barrier barrier;
  };

  struct Edge {
    StepOff step;
    Stretch doubtful;
    std::optional<IdRange<DropId>> drops;  // once they have been sought
  };

  void add(const StepOff& step, Candidates& candidates);
  [[nodiscard]] Stretch doubtful_stretch(const StepOff& step) const;
  [[nodiscard]] bool has_floor(Vec3 point) const;
  [[nodiscard]] bool has_ground(Vec3 point, double depth) const;

  const TrimRequest& request_;
  const Body& body_;
  Squares cells_;
  const Ground& ground_;
  SupportFinder support_;
  Array<Edge> edges_;
  std::pmr::deque<Drop> drops_;  // contacts point into it
};

}  // namespace navkiln::walls
