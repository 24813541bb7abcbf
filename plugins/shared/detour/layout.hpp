#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "format.hpp"
#include "pieces.hpp"

namespace navkiln::detour {

struct LayoutOptions {
  Vec3 origin;  // a point of the mesh lies at `(point - origin) * scale`
  double scale = 1;
  double tile_size = 0;  // 0: one tile if it can hold the mesh, and else a few large ones

  // Only to search on: detail that is too dense for Detour gives way to a fan instead of making
  // more polygons.
  bool search_only = false;
  bool wide_references = false;
};

// What a filter of Detour's sees of a polygon or a link.
struct Label {
  std::uint8_t area = 0;
  std::uint16_t flags = 1;
};

// A link whose ends are on the mesh.
struct Connection {
  std::string name;
  Vec3 from;
  Vec3 to;
  bool both_ways = true;
  Label label;
  std::uint32_t user_id = 0;
};

using Cell = std::pair<int, int>;  // a tile's x and z

// A mesh cut into Detour's polygons and tiles. Detour joins them into exactly the mesh's islands.
struct Layout {
  struct Tile {
    std::vector<PieceId> pieces;    // in the order of its polygons
    std::vector<Connection> links;  // those that start here
    std::size_t landings = 0;       // links that end here
  };
  struct Placement {
    Cell cell;
    std::uint32_t index = 0;                       // in its tile
    std::array<PieceId, most_corners> neighbours;  // across each edge
  };

  Pieces pieces;
  Lines along_x;
  Lines along_z;
  double rounding = 0;  // the step between floats at the farthest coordinate
  double climb = 0;     // the agent's, or less if Detour would otherwise join two storeys
  std::map<Cell, Tile> tiles;
  Table<PieceId, Placement> placements;

  [[nodiscard]] Cell cell_of(Vec3 point) const {
    return {along_x.band(point.x), along_z.band(point.z)};
  }

  // What a reference spends on the tile's number, and on the polygon's in it.
  [[nodiscard]] int tile_bits() const;
  [[nodiscard]] int polygon_bits() const;
};

// Throws if Detour cannot hold the mesh.
Layout lay_out(const NavMesh& mesh, const LayoutOptions& options,
               std::vector<Connection> links = {});

struct TileSet {
  SetHeader header;
  std::vector<std::string> tiles;  // in the order of the layout's
};

// `labels` has one for each of the mesh's polygons, or is empty.
TileSet encode(const NavMesh& mesh, const Layout& layout, const LayoutOptions& options,
               std::span<const Label> labels = {});

}  // namespace navkiln::detour
