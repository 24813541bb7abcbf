#include "small_islands.hpp"

#include "mesh_builder.hpp"

namespace navkiln {

SmallIslands::Patches& SmallIslands::patches_in(TileKey key) {
  const auto [entry, is_new] = patches_.try_emplace(key);
  Patches& patches = entry->second;
  if (is_new) patches.tile = store_.baked(key);
  if (!is_new || !patches.tile) return patches;

  const TileMesh& baked = patches.tile->meshes.at(agent_);
  NavMesh mesh{.vertices = baked.vertices};
  mesh.corners.reserve(baked.corners.size());
  for (const Piece& piece : baked.pieces)
    add_polygon(mesh, baked.corners[piece.corners], piece.area);
  connect_polygons(mesh);
  patches.areas.resize(mesh.island_count);
  for (const PolygonId polygon : mesh.polygons.ids()) {
    patches.areas[mesh.polygons[polygon].island] += mesh.ground_area(polygon);
  }
  for (const Seam& seam : baked.seams)
    patches.of_seam.push_back(mesh.polygons[seam.polygon].island);
  return patches;
}

std::vector<SmallIslands::Patch> SmallIslands::neighbours_of(Patch patch) {
  const auto [key, island] = patch;
  Patches& own = patches_in(key);
  const TileMesh& mesh = own.tile->meshes[agent_];
  std::vector<Patch> neighbours;
  for (std::uint32_t index = 0; index < mesh.seams.size(); ++index) {
    if (own.of_seam[index] != island) continue;
    const Side side = mesh.seams[index].side;
    const TileKey beyond{key.x + side_dx[side], key.z + side_dz[side]};
    const Patches& other = patches_in(beyond);
    if (!other.tile) continue;
    std::optional<std::vector<SeamMatch>>& border = own.borders[side];
    if (!border) border = match_seams(std::array{&mesh, &other.tile->meshes[agent_]});
    for (const SeamMatch& match : *border) {
      const auto [ours, theirs] =
          std::minmax({match.low, match.high}, [](SeamId a, SeamId b) { return a.tile < b.tile; });
      if (ours.index == index && theirs.tile == 1)
        neighbours.emplace_back(beyond, other.of_seam[theirs.index]);
    }
  }
  return neighbours;
}

void SmallIslands::add_tiles(TileKey key, bool of_all, std::set<TileKey>& tiles) {
  if (limit_ <= 0) return;
  for (const IslandId island : patches_in(key).areas.ids()) {
    std::vector<Patch> open{{key, island}};
    std::set<Patch> reached(open.begin(), open.end());
    double area = patches_in(key).areas[island];
    while (area < limit_ && !open.empty()) {
      const Patch patch = open.back();
      open.pop_back();
      for (const Patch& next : neighbours_of(patch)) {
        if (area >= limit_ || !reached.insert(next).second) continue;
        open.push_back(next);
        area += patches_in(next.first).areas[next.second];
      }
    }
    if (area >= limit_ && !of_all) continue;
    for (const Patch& patch : reached) tiles.insert(patch.first);
  }
}

}  // namespace navkiln
