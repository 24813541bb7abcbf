#pragma once

#include <navkiln/agent.hpp>
#include <optional>
#include <vector>

#include "faces.hpp"
#include "section.hpp"

namespace navkiln::judge {

// A run of steep faces and upright steps that all fall the same way, along the fall line.
struct Stretch {
  double bottom = 0;  // minus infinity if it ends above a void
  double top = 0;
  double width = 0;
};

// The rule of footing: floors, low and narrow steep stretches, and cracks.
class Ground {
 public:
  Ground(const Scene& scene, const Agent& agent);

  [[nodiscard]] const Faces& faces() const { return faces_; }

  // A length that is nothing to the agent, and far more than rounding.
  [[nodiscard]] double epsilon() const { return epsilon_; }

  // The agent's, and `epsilon` more, so that a step of exactly the climb is climbed.
  [[nodiscard]] double climb() const { return climb_; }

  [[nodiscard]] Section empty_section() const { return Section(epsilon_ / 100); }

  // The highest ground within the climb above or below `point`.
  [[nodiscard]] std::optional<double> height_near(Vec3 point) const;

  // All ground above or below `place`, from the lowest up, but for what other ground covers within
  // the climb.
  [[nodiscard]] std::vector<double> heights(Vec3 place) const;

  // The stretch through a point of a steep face.
  [[nodiscard]] Stretch stretch_at(const Face& face, Vec3 point) const;

  // The height of the lower side, if `point` is over a crack: it lies between two floors that are
  // less than half the radius apart, higher than `bottom`, and within the climb of it and of each
  // other.
  [[nodiscard]] std::optional<double> height_over_crack(Vec3 point, double bottom) const;

 private:
  [[nodiscard]] bool is_ground(const Face& face, Vec3 point) const;
  [[nodiscard]] Station end_of_stretch(const Face& face, Vec3 point, double sign) const;

  Faces faces_;
  double radius_;
  double epsilon_;
  double climb_;
  double longest_stretch_;  // a longer one is both too wide and too high
};

}  // namespace navkiln::judge
