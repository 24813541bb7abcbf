#pragma once

#include <optional>
#include <vector>

#include <navkiln/kit/bytes.hpp>
#include "shared/detour/format.hpp"

namespace navkiln::detour {

// A tile's sections. What the accessors return is checked, and a fault is reported at its start.
class TileData {
 public:
  // `file` ends where the tile does. `name` is for messages.
  TileData(kit::ByteReader file, bool wide_references, const std::string& name);

  [[nodiscard]] bool is_ground(std::size_t polygon) const {
    return polygon < polygons.size() && polygons[polygon].area < link_polygon;
  }
  [[nodiscard]] std::vector<Vec3> ring(std::size_t polygon) const;

  // Empty if the tile has no detail.
  [[nodiscard]] std::vector<std::array<Vec3, 3>> detail(std::size_t polygon) const;

  [[nodiscard]] const PolygonRecord& polygon_of(const LinkRecord& link) const {
    return at(polygons, link.polygon);
  }
  [[nodiscard]] Vec3 point(Float3 stored) const;

  TileHeader header;
  std::vector<Float3> vertices;
  std::vector<PolygonRecord> polygons;
  std::vector<TreeNode> tree;
  std::vector<LinkRecord> links;

 private:
  template <class T>
  [[nodiscard]] const T& at(const std::vector<T>& list, std::size_t index) const {
    if (index >= list.size()) start_.fail("an index in this tile is out of range");
    return list[index];
  }

  kit::ByteReader start_;
  std::vector<DetailRecord> details_;
  std::vector<Float3> detail_points_;
  std::vector<TriangleRecord> detail_triangles_;
};

// A tile's x and z.
using TilePlace = std::pair<std::int64_t, std::int64_t>;

// The place across one of the eight sides and corners by which Detour numbers a tile's neighbours.
inline TilePlace place_beside(const TileHeader& tile, std::size_t side) {
  constexpr std::array<std::int64_t, 8> steps{1, 1, 0, -1, -1, -1, 0, 1};
  return {tile.x + steps.at(side), tile.z + steps[(side + 6) % 8]};
}

}  // namespace navkiln::detour
