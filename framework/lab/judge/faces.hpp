#pragma once

#include <array>
#include <navkiln/scene.hpp>
#include <optional>
#include <span>
#include <vector>

#include "box_tree.hpp"

namespace navkiln::judge {

struct Face {
  enum class Kind : std::uint8_t {
    floor,  // it faces up, within the slope limit
    steep,  // it faces up, beyond the limit
    other   // it is upright, or faces down
  };

  std::array<Vec3, 3> corners;  // as the scene winds them
  Vec3 normal;                  // of unit length. A two-sided face's never points down
  Kind kind = Kind::other;

  [[nodiscard]] bool faces_up() const { return kind != Kind::other; }

  // The point of the face that is nearest seen from above, at its own height.
  [[nodiscard]] Vec3 nearest(Vec3 point) const;

  // The same for its part between two heights, if it has one. The result's height does not count.
  [[nodiscard]] std::optional<Vec3> nearest_between(Vec3 point, double low, double high) const;
};

using FaceList = std::vector<const Face*>;

// A scene's triangles that have area, and a tree to find them by.
class Faces {
 public:
  Faces(const Scene& scene, double slope);

  [[nodiscard]] std::span<const Face> all() const { return faces_; }

  // Those whose boxes touch `region`.
  [[nodiscard]] FaceList touching(const Bounds& region) const;

  // Those whose boxes touch an upright box round `centre`, from the height `low` to `high`.
  [[nodiscard]] FaceList around(Vec3 centre, double reach, double low, double high) const {
    return touching(
        {{centre.x - reach, low, centre.z - reach}, {centre.x + reach, high, centre.z + reach}});
  }

 private:
  std::vector<Face> faces_;
  BoxTree tree_;
};

}  // namespace navkiln::judge
