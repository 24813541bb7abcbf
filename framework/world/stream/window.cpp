#include "window.hpp"

#include <algorithm>

#include "version.hpp"

namespace navkiln::streaming {

Window::Window(std::shared_ptr<const Version> version,
               std::vector<std::shared_ptr<const StoredTile>> tiles,
               std::shared_ptr<const Charge> charge, const TileDirectory& directory)
    : version_(std::move(version)),
      tiles_(std::move(tiles)),
      first_polygons_(tiles_.size()),
      charge_(std::move(charge)),
      directory_(directory) {
  ids_.reserve(tiles_.size());
  for (const auto& tile : tiles_) ids_.push_back(tile->id);
  for (const IdRange<PolygonId> laid : version_->mesh().laid()) {
    first_polygons_[rank_of(tile_of(laid.first))] = laid.first;
  }
}

std::shared_ptr<const Window> Window::in(std::shared_ptr<const Version> version) const {
  const auto later = std::make_shared<Window>(*this);
  later->version_ = std::move(version);
  return later;
}

std::size_t Window::rank_of(TileId tile) const {
  return std::ranges::lower_bound(ids_, tile) - ids_.begin();
}

bool Window::has(TileId tile) const { return std::ranges::binary_search(ids_, tile); }

bool Window::has_all(const TileSet& tiles) const {
  return std::ranges::all_of(tiles, [this](TileId tile) { return has(tile); });
}

PlacedTile Window::placed(TileId tile) const {
  const std::size_t rank = rank_of(tile);
  const StoredTile& source = *tiles_[rank];
  std::vector<PolygonId> polygons;
  polygons.reserve(source.mesh.polygons.size());
  for (const PolygonId own : source.mesh.polygons.ids()) {
    polygons.push_back(first_polygons_[rank] + own.value);
  }
  return {version_->mesh(), source, source.numbers, std::move(polygons), directory_.grid()};
}

// A streamed world lays no other kind of tile.
const StoredTile& Window::source_of(PolygonId polygon) const {
  const MeshVersion& mesh = version_->mesh();
  return static_cast<const StoredTile&>(*mesh.index().tiles->tile_of(mesh.origin(polygon)).source);
}

PolygonId Window::to_whole(PolygonId polygon) const {
  if (!polygon.valid()) return {};
  const PolygonId own = version_->mesh().source_of(polygon).polygon;
  return source_of(polygon).numbers.polygons[own.value].polygon;
}

PolygonId Window::from_whole(PolygonId number, Vec3 point) const {
  if (!number.valid()) return {};
  for (const TileId tile : directory_.near(point, 0)) {
    if (!has(tile)) continue;
    const auto& polygons = tiles_[rank_of(tile)]->numbers.polygons;
    const auto found =
        std::ranges::lower_bound(polygons, number, {}, &TileNumbers::OfPolygon::polygon);
    if (found == polygons.end() || found->polygon != number) continue;
    return first_polygons_[rank_of(tile)] + static_cast<std::uint32_t>(found - polygons.begin());
  }
  return {};
}

}  // namespace navkiln::streaming
