#pragma once

#include <array>
#include <map>
#include <navkiln/scene.hpp>
#include <vector>

namespace navkiln {

// The groups of a scene's triangles that hang together by their corners.
class CornerShells {
 public:
  explicit CornerShells(const Scene& scene);

  // Whether the shell with that corner is closed, faces inward, and is on average thinner than
  // `height`: a slab, and no room.
  [[nodiscard]] bool is_thin_and_inside_out(Vec3 corner, double height) const;

 private:
  struct Sums {
    double up_area = 0;  // seen from above
    double down_area = 0;
    double volume = 0;  // negative if it faces inward
  };

  std::map<std::array<double, 3>, std::size_t> shell_at_;  // exporters repeat vertices
  std::vector<Sums> shells_;
};

}  // namespace navkiln
