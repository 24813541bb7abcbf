#pragma once

#include <algorithm>
#include <vector>

#include "features.hpp"

namespace navkiln::astar {

// The least that a way between two spots can cost, if it uses no listed feature.
struct Ruler {
  double straight_rate = 1;
  double landmark_scale = 0;

  [[nodiscard]] double operator()(const Spot& a, const Spot& b) const {
    const double straight = ground_distance(a.centre, b.centre) - a.radius - b.radius;
    return std::max(
        {0.0, straight_rate * straight, landmark_scale * Landmarks::gap(a.range, b.range)});
  }
};

// One trip's least cost through each listed feature. Those that beat the ruler are shortcuts, and a
// way to or from any other feature may use them too.
class Detours {
 public:
  struct Detour {
    const Feature* feature = nullptr;
    double cost = 0;  // of a link; a patch is taken to be crossed for nothing
    bool is_shortcut = false;
    double before = 0;  // from the start
    double after = 0;   // to the goal

    [[nodiscard]] double whole() const { return before + cost + after; }
  };

  // Leaves out the features that these costs ban, or make useless.
  void list(const Features& features, const AreaCosts& costs, const Ruler& ruler);

  // A cost that comes out at `horizon` or more is only known to be no less than that.
  void measure(const Spot& start, const Spot& goal, const Ruler& ruler, double horizon);

  [[nodiscard]] const std::vector<Detour>& all() const { return all_; }

 private:
  void spread(const Spot& end, const Ruler& ruler, double horizon, double Detour::* way,
              Spot Feature::* near_end, Spot Feature::* far_end);

  std::vector<Detour> all_;
  std::vector<Detour*> open_;
};

}  // namespace navkiln::astar
