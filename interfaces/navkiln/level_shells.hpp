#pragma once

#include <cstdint>
#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>
#include <optional>
#include <span>

namespace navkiln {

// The opening of a solid that has no bottom face.
struct Rim {
  Vec3 point;            // of a plane that lies on top of the rim
  Vec3 normal;           // upward
  double thickness = 0;  // how far the rim reaches below that plane

  [[nodiscard]] double height_at(Vec3 place) const {
    return point.y - ground_dot(place - point, normal) / normal.y;
  }
};

// Faces that hang together by their edges. Corners are rounded to 1/1024 of a cell's width.
struct Shell {
  Bounds bounds;
  std::optional<Rim> rim;
};

// What one tile's faces are part of, however far that reaches beyond the tile. The host notes each
// question, and bakes the tile again when an answer changes. So ask only what matters.
//
// `asked` are places in the tile's `scene_triangles`. The answer lies beside those: it has the
// shells of the faces that were asked, at each of their faces, and is null elsewhere.
class LevelShells {
 public:
  virtual ~LevelShells() = default;

  // Only shells that face outward and have no opening, or only one where the bottom face would be.
  virtual Array<const Shell*> solids(std::span<const std::uint32_t> asked) = 0;

  // Any shell, open or not. It may be most of the level.
  virtual Array<const Shell*> shells(std::span<const std::uint32_t> asked) = 0;

  // Those of these solids that hold nearly all of the level.
  virtual Array<const Shell*> sky_boxes(std::span<const Shell* const> solids) = 0;
};

}  // namespace navkiln
