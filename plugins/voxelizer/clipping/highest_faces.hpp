#pragma once

#include <bit>
#include <navkiln/stages/voxelizer.hpp>

namespace navkiln::voxels {

// Gives each span the area type of its highest face. Whole steps cannot tell a road from the
// terrain just under it. So a voxelizer notes the faces that look up, and where those of different
// area types end within a step of each other, they are compared by their exact heights in the
// middle of the cell. Of coplanar faces the later area type wins, so all win over the ground.
class HighestFaces {
 public:
  HighestFaces(const VoxelizeRequest& request, Memory* memory);

  // False if the tile has only one area type. Nothing may then be noted.
  [[nodiscard]] bool is_needed() const { return !columns_.empty(); }

  void note(std::size_t column, Area area, std::int32_t top) {
    Column& seen = columns_[column];
    const std::uint32_t steps = std::rotl(3U, top);
    if (area == Area::ground) {
      seen.ground |= steps;
    } else {
      // Two area types that are not ground may meet at any height.
      if (seen.others != 0 && seen.other_area != area) seen.ground = UINT32_MAX;
      seen.others |= steps;
      seen.other_area = area;
    }
  }

  void set_areas(SolidField& field) const;

 private:
  // Each face sets the bits of its top and of the step above, modulo 32.
  struct Column {
    std::uint32_t ground = 0;
    std::uint32_t others = 0;
    Area other_area = Area::ground;
  };

  const VoxelizeRequest& request_;
  Array<Column> columns_;
};

}  // namespace navkiln::voxels
