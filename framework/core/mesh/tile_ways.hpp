#pragma once

#include <functional>
#include <span>
#include <vector>

#include "coarse_graph.hpp"
#include "mesh_lookup.hpp"
#include "mesh_tile.hpp"

namespace navkiln {

// Where two costs meet, a way has so many places to cross in the length of a tile's side.
constexpr double bends_in_a_side = 12;

// A tile where it lies in a mesh: in the whole one, or laid in a world and carved there.
class PlacedTile {
 public:
  // `polygons` are the mesh's numbers for the tile's own, in order. All must outlive it.
  PlacedTile(const MeshLookup& mesh, const MeshTile& tile, const TileNumbers& numbers,
             std::vector<PolygonId> polygons, TileGrid grid);

  // Whether a polygon of the mesh is one of the tile's, or a piece of one.
  [[nodiscard]] bool holds(PolygonId polygon) const;

  // `behind(portal)` gives the tile that a portal leads to, by `Gate::portal` and its neighbour.
  using Behind = std::function<TileId(CornerId portal, PolygonId neighbour)>;
  void add_portal_gates(const Behind& behind, TileWays& ways) const;

  // For each end of the passage that is in the tile. `tile_of` takes a polygon of the mesh.
  void add_link_gates(const Passage& passage, const std::function<TileId(PolygonId)>& tile_of,
                      TileWays& ways) const;

  // Fills in the rates and the costs between the gates.
  void measure(const AreaCosts& costs, TileWays& ways) const;

  // Between a place on the mesh and one that holds wherever the tile lies.
  [[nodiscard]] Gate gate_at(const MeshPoint& point) const;
  [[nodiscard]] MeshPoint place_of(const Gate& gate) const;

  // From a point of the tile to each gate, and then to each of `others`.
  [[nodiscard]] std::vector<double> costs_from(const MeshPoint& point, const TileWays& ways,
                                               std::span<const MeshPoint> others,
                                               const AreaCosts& costs) const;

 private:
  struct Stretch;

  void add_gates_along(const Stretch& portal, PolygonId piece, TileWays& ways) const;
  [[nodiscard]] std::vector<MeshPoint> places_of(const TileWays& ways) const;

  const MeshLookup& mesh_;
  const MeshTile& tile_;
  const TileNumbers& numbers_;
  std::vector<PolygonId> polygons_;
  std::vector<PolygonId> pieces_;  // in order
  double side_;
  Vec3 corner_;
};

// The least corner of a tile's square, at a height of 0.
Vec3 corner_of(TileKey key, TileGrid grid);

}  // namespace navkiln
