#pragma once

#include <array>
#include <navkiln/scene.hpp>
#include <vector>

namespace navkiln::solids {

struct ClosedObject {
  Bounds bounds;
  std::vector<std::array<Vec3, 3>>
      faces;  // without the upright ones, which no vertical ray crosses
};

// The scene's connected shells that face outward and have no opening, except perhaps a level one at
// the very bottom, as a crate has that was modelled to stand on a floor. A room that faces inward
// is none.
std::vector<ClosedObject> find_closed_objects(const Scene& scene);

}  // namespace navkiln::solids
