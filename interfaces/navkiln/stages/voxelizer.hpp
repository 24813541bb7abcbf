#pragma once

#include <navkiln/plugin.hpp>
#include <navkiln/solid_field.hpp>
#include <span>

namespace navkiln {

struct VoxelizeRequest {
  const Tile& tile;
  std::span<const GridTriangle> triangles;  // those that may touch the tile
};

// Makes every cell solid that a triangle passes through. Tiles overlap and must agree, so a column
// may depend neither on the tile that it is in nor on the order of the triangles.
class Voxelizer : public Stage {
 public:
  static constexpr const char* stage = "voxelizer";
  static constexpr std::uint32_t revision = 2;

  virtual SolidField voxelize(const VoxelizeRequest& request, Context& context) const = 0;
};

}  // namespace navkiln
