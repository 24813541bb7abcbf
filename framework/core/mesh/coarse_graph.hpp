#pragma once

#include <array>
#include <cstdint>
#include <navkiln/mesh_point.hpp>
#include <navkiln/mesh_set.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What a file keeps so that a path can be planned without its tiles. navkiln.fbs describes it.
// Decoding throws an `Error` that says what is wrong.
namespace navkiln {

// A tile's place in an `Overview`.
using TileId = Id<struct TileIdTag>;

struct TileSummary {
  TileKey key;
  float overhang = 0;  // how far its polygons stick out of its square
  float area = 0;
  std::uint32_t polygons = 0;
  std::uint32_t panels = 0;
};

// One agent's mesh, in brief.
struct Overview {
  Table<TileId, TileSummary> tiles;  // in order
  MeshSummary summary;
  Snap link_snap;               // with which the gates of links were placed
  double least_link_ratio = 1;  // of a link's length to the ground distance of its ends, or 1
};

// A point at which a way leaves a tile: just inside a stretch of a portal, or at an end of a link.
struct Gate {
  float x = 0;  // from the least corner of the tile's square
  float y = 0;
  float z = 0;
  PolygonId polygon;  // in the whole mesh
  TileId next_tile;

  // The portal, by the lower of its two corners in the whole mesh, and the stretch of that corner's
  // edge, from 0 to 1. It leads to each gate of the next tile whose stretch overlaps it.
  CornerId portal;
  float first = 0;
  float last = 0;
};

// The rest of a link's gate. It leads to the other gate of that name.
struct LinkGate {
  std::uint64_t name = 0;  // as `checksum_of` gives it
  float far_x = 0;         // the other end, from the same corner
  float far_z = 0;
  float length = 0;
  Area area = Area::ground;
  std::uint8_t leaves = 0;
  std::uint8_t arrives = 0;
  std::uint8_t padding = 0;
};

struct AreaRate {
  double rate = 1;
  Area area = Area::ground;
  std::array<std::uint8_t, 7> padding{};
};

// The gates of one tile, and the cost of the cheapest way within it between each two.
struct TileWays {
  static constexpr std::uint16_t no_way = UINT16_MAX;

  std::vector<Gate> gates;  // those of portals by `portal`, and then one for each of `links`
  std::vector<LinkGate> links;
  std::vector<AreaRate> rates;  // of its polygons' area types, as they were measured

  // The lower triangle of the table, row by row. A cost is `unit` times the square of its code,
  // which keeps short ways exact beside long ones. Empty if they were not measured.
  std::vector<std::uint16_t> codes;
  double unit = 0;

  [[nodiscard]] std::size_t portal_gates() const { return gates.size() - links.size(); }
  [[nodiscard]] bool is_measured() const { return gates.empty() || !codes.empty(); }

  [[nodiscard]] double cost(std::size_t one, std::size_t other) const {
    const std::size_t row = std::max(one, other);
    const std::uint16_t code = codes[row * (row + 1) / 2 + std::min(one, other)];
    return code == no_way ? infinity : unit * code * code;
  }
};

std::string encode_overview(const Overview& overview);
Overview decode_overview(std::string_view bytes);

// `tiles` and `areas` are how many there are.
std::string encode_ways(const TileWays& ways);
TileWays decode_ways(std::string_view bytes, std::size_t tiles, std::size_t areas);

// The checksums of the names of all the agents' links, in order.
std::string encode_link_names(const MeshSet& set);
std::vector<std::uint64_t> decode_link_names(std::string_view bytes);

}  // namespace navkiln
