#pragma once

#include <algorithm>
#include <navkiln/geometry.hpp>
#include <vector>

namespace navkiln::judge {

// Well under a pixel, for a mesh with those bounds.
inline double tolerance_for_picture(const Bounds& bounds, double agent_height) {
  return std::max(bounds.empty() ? 0 : length(bounds.size()) / 8000, agent_height / 1000);
}

// What a picture needs of the tracks: the points at which they bend. Once those are too many, the
// tolerance doubles, so that no length of a run fills the memory.
class ThinnedTracks {
 public:
  ThinnedTracks(std::size_t agents, double tolerance) : tracks_(agents), tolerance_(tolerance) {}

  void add(std::size_t agent, Vec3 position);

  // From its start to where it was last seen. Empty if it never was.
  [[nodiscard]] std::vector<Vec3> of(std::size_t agent) const;

 private:
  // After Reumann and Witkam: a leg lasts while the agent goes on within a strip.
  struct Track {
    std::vector<Vec3> corners;
    Vec3 direction;    // of the strip from the last corner; none until the agent has left that
    double along = 0;  // the furthest that it has got in the strip
    Vec3 furthest;
    Vec3 last;
  };

  void extend(Track& track, Vec3 point);
  void coarsen();

  std::vector<Track> tracks_;
  double tolerance_;
  std::size_t bends_ = 0;
};

}  // namespace navkiln::judge
