#pragma once

#include <cstdint>
#include <navkiln/scene.hpp>
#include <string>

namespace navkiln::levels {

// A turn about the Y axis, and then a move. Quarter turns are exact.
struct Placement {
  double yaw = 0;  // degrees, counter-clockwise seen from above
  Vec3 offset;

  Vec3 operator()(Vec3 point) const;
};

Scene placed(Scene scene, const Placement& placement);

// The same faces in another order, each starting at another of its corners.
Scene shuffled(Scene scene, std::uint64_t seed);

// Wavefront OBJ text, with each part's first name as an object. Coordinates read back exactly.
std::string to_obj(const Scene& scene);

}  // namespace navkiln::levels
