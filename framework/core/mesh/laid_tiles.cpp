#include "laid_tiles.hpp"

#include "ground_index.hpp"

namespace navkiln {

LaidTile::LaidTile(std::shared_ptr<const MeshTile> tile, IdRange<PolygonId> polygon_numbers,
                   IdRange<CornerId> corner_numbers, std::vector<Area> area_numbers,
                   double wall_tolerance)
    : source(std::move(tile)),
      polygons(polygon_numbers),
      corners(corner_numbers),
      areas(std::move(area_numbers)),
      tree(polygon_tree(source->mesh)),
      panels(source->mesh.walls, wall_tolerance) {}

}  // namespace navkiln
