#pragma once

#include <array>
#include <cstdint>
#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>
#include <string>
#include <vector>

namespace navkiln {

// How a picture shows one step of a bake, or a diff. The mesh that goes with it is only a heap of
// convex faces, which need have neither neighbours nor detail.
struct Diagram {
  enum class Role : std::uint8_t { floor, steep, removed, added, changed, cut_off };

  struct Face {
    Role role = Role::floor;
    std::uint32_t group = 0;  // unless it is 0, floors of one group share a colour

    bool operator==(const Face&) const = default;
  };

  std::string title;
  Bounds view;  // what is in the picture, so that all of a bake's line up
  Table<PolygonId, Face> faces;
  std::vector<std::array<Vec3, 2>> walls;  // these lines are drawn instead of the faces' edges
  std::vector<std::array<Vec3, 2>> portals;
};

}  // namespace navkiln
