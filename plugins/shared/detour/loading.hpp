#pragma once

#include <DetourNavMeshQuery.h>
#include <DetourNode.h>

#include <cstring>
#include <memory>
#include <navkiln/error.hpp>

#include "layout.hpp"

// Hands a tile set to the real Detour. This is only a header, so that the kit builds without
// Detour.
namespace navkiln::detour {

inline constexpr bool has_wide_references = sizeof(dtPolyRef) == 8;

// Its tiles are numbered in the order of the set's.
inline std::shared_ptr<dtNavMesh> load(const TileSet& set) {
  const SetHeader& header = set.header;
  const dtNavMeshParams params{{header.origin[0], header.origin[1], header.origin[2]},
                               header.tile_width,
                               header.tile_depth,
                               static_cast<int>(header.most_tiles),
                               static_cast<int>(header.most_polygons)};
  std::shared_ptr<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
  if (!mesh || dtStatusFailed(mesh->init(&params))) throw Error("Detour refused the mesh");
  for (const std::string& tile : set.tiles) {
    auto* data = static_cast<unsigned char*>(dtAlloc(tile.size(), DT_ALLOC_PERM));
    if (data == nullptr) throw std::bad_alloc();
    std::copy(tile.begin(), tile.end(), data);
    const int size = static_cast<int>(tile.size());
    if (dtStatusFailed(mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
      dtFree(data);
      throw Error("Detour refused a tile of the mesh");
    }
  }
  return mesh;
}

// Room for a path's two ends, and for a node pool whose hash table is not empty.
inline constexpr std::size_t spare_nodes = 8;

// Its node pool holds the whole mesh, if Detour's 16-bit node numbers allow, and no more, since it
// is cleared for each search. A polygon on a tile border takes a node for each side.
inline std::shared_ptr<dtNavMeshQuery> query_on(const dtNavMesh& mesh, const Layout& layout) {
  std::size_t polygons = layout.pieces.all().size();
  for (const auto& [cell, tile] : layout.tiles) polygons += tile.links.size();
  const std::size_t nodes = (layout.tiles.size() == 1 ? polygons : 2 * polygons) + spare_nodes;
  std::shared_ptr<dtNavMeshQuery> query(dtAllocNavMeshQuery(), dtFreeNavMeshQuery);
  if (!query || dtStatusFailed(query->init(&mesh, std::min<std::size_t>(nodes, DT_NULL_IDX)))) {
    throw std::bad_alloc();
  }
  return query;
}

}  // namespace navkiln::detour
