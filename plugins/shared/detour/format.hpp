#pragma once

#include <array>
#include <cstdint>
#include <navkiln/geometry.hpp>

// The records of a RecastDemo tile set, as they lie in the file. Writing and reading them takes no
// Detour, whose own records fit only the width of reference that it was built for.
namespace navkiln::detour {

using Float3 = std::array<float, 3>;

inline Vec3 widen(Float3 point) { return {point[0], point[1], point[2]}; }
inline Float3 narrow(Vec3 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

inline constexpr std::size_t most_corners = 6;
inline constexpr std::size_t area_count = 64;
inline constexpr std::uint16_t other_tile = 0x8000;  // a neighbour's flag, beside the tile's side
inline constexpr std::uint8_t link_polygon = 0x40;   // an area's flag: the polygon is a link
inline constexpr std::uint8_t same_tile = 0xff;      // as the side that a link ends on
inline constexpr double least_overlap = 0.02;        // of two edges that join tiles

struct SetHeader {
  std::array<char, 4> mark{'T', 'E', 'S', 'M'};
  std::uint32_t version = 1;
  std::uint32_t tiles = 0;
  Float3 origin{};
  float tile_width = 0;
  float tile_depth = 0;
  std::uint32_t most_tiles = 0;
  std::uint32_t most_polygons = 0;  // in one tile
};

// The sections follow in the order of their counts here, but that vertices come first.
struct TileHeader {
  std::array<char, 4> mark{'V', 'A', 'N', 'D'};
  std::uint32_t version = 7;
  std::int32_t x = 0;
  std::int32_t z = 0;
  std::int32_t layer = 0;
  std::uint32_t user_id = 0;
  std::uint32_t polygons = 0;
  std::uint32_t vertices = 0;
  std::uint32_t joints = 0;  // blank room, in which Detour joins polygons on loading
  std::uint32_t details = 0;
  std::uint32_t detail_points = 0;
  std::uint32_t detail_triangles = 0;
  std::uint32_t tree_nodes = 0;
  std::uint32_t links = 0;
  std::uint32_t first_link_polygon = 0;
  float agent_height = 0;
  float agent_radius = 0;
  float agent_climb = 0;  // tiles are joined where their edges are within twice this in height
  Float3 low{};
  Float3 high{};
  float tree_scale = 0;
};

constexpr std::size_t joint_size(bool wide_references) { return wide_references ? 16 : 12; }

struct PolygonRecord {
  std::uint32_t first_joint = 0;
  std::array<std::uint16_t, most_corners> vertices{};
  std::array<std::uint16_t, most_corners> neighbours{};  // counted from 1; 0 is a wall
  std::uint16_t flags = 1;
  std::uint8_t corners = 0;
  std::uint8_t area = 0;
};

// A triangle's indices count the polygon's corners first, and then these points.
struct DetailRecord {
  std::uint32_t first_point = 0;
  std::uint32_t first_triangle = 0;
  std::uint8_t points = 0;
  std::uint8_t triangles = 0;
  std::uint16_t padding = 0;
};

struct TriangleRecord {
  std::array<std::uint8_t, 3> corners{};
  std::uint8_t border_edges = 0;  // two bits for each edge
};

struct TreeNode {
  std::array<std::uint16_t, 3> low{};
  std::array<std::uint16_t, 3> high{};
  std::int32_t index = 0;  // a leaf's polygon, or else minus the size of the subtree
};

struct LinkRecord {
  Float3 from{};
  Float3 to{};
  float radius = 0;
  std::uint16_t polygon = 0;
  std::uint8_t both_ways = 0;
  std::uint8_t side = 0;  // of the tile that it ends in
  std::uint32_t user_id = 0;
};

static_assert(sizeof(SetHeader) == 40 && sizeof(TileHeader) == 100 && sizeof(PolygonRecord) == 32 &&
              sizeof(DetailRecord) == 12 && sizeof(TreeNode) == 16 && sizeof(LinkRecord) == 36);

}  // namespace navkiln::detour
