#include "streamed_query.hpp"

#include <algorithm>

namespace navkiln::streaming {

std::vector<MeshPoint> End::sides_in(TileId tile, const PlacedTile& placed) const {
  std::vector<MeshPoint> points;
  for (const Side& side : sides) {
    if (side.tile != tile) continue;
    points.push_back(placed.place_of(window->placed(tile).gate_at(side.point)));
  }
  return points;
}

GivenPoint Visit::taken_in(const GivenPoint& point) const {
  const Vec3 place = timeline_->shared_state().frame.from_level(point.position);
  return {point.position, window_->from_whole(point.polygon, place)};
}

// A window's islands end where it does, so their numbers mean nothing outside.
void Visit::give_out(SurfacePoint& point) const {
  point.origin = point.polygon = window_->to_whole(point.polygon);
  point.island = {};
}

void Visit::give_out(Path& path) const {
  for (MeshPoint& end : path.ends) end.polygon = window_->to_whole(end.polygon);
  for (PolygonId& polygon : path.polygons) polygon = window_->to_whole(polygon);
  path.polygons.erase(std::ranges::unique(path.polygons).begin(), path.polygons.end());
}

StreamedQuery::StreamedQuery(const Timeline& timeline, QueryOptions asked)
    : shared_state(timeline.share_state()),
      streamer(*shared_state->streamer),
      version(timeline.newest()),
      options(std::move(asked)) {
  options.snap = valid_snap(options.snap.value_or(shared_state->snap));
}

std::size_t StreamedQuery::add_weighed(const TileSet& more, TileSet& tiles) const {
  std::size_t weight = 0;
  for (const TileId tile : more) {
    if (!std::ranges::binary_search(tiles, tile)) weight += streamer.weight_of(tile);
  }
  add_tiles(more, tiles);
  return weight;
}

// A snap may walk round a corner, to twice as far. One that is wider than a tile is only taken as
// far as it needs.
TileSet StreamedQuery::tiles_round(const GivenPoint& point, std::string_view role) const {
  const Vec3 place = turned(point.position, role);
  const double across = options.snap->across;
  double reach = directory().grid().side;
  while (reach < across) {
    TileSet tiles = directory().near(place, 2 * reach);
    if (tiles.size() == directory().size()) return tiles;
    const auto found = visit(tiles).view().nearest(point.position, {.snap = options.snap,
                                                                    .costs = options.costs,
                                                                    .avoid = options.avoid,
                                                                    .require = options.require});
    if (found && found->snapped <= reach) return tiles;
    reach *= 2;
  }
  return directory().near(place, 2 * across);
}

End StreamedQuery::locate(const GivenPoint& point, std::string_view role) const {
  End end{turned(point.position, role), tiles_round(point, role), {point.position}};
  end.window = streamer.window(*version, end.tiles);
  const Visit here = visit(end.window);
  const Query query(*here.timeline(), options);
  const std::optional<SnappedPoint> snapped = query.snapped(here.taken_in(point), role);
  if (!snapped) return end;
  end.answer = {shared_state->frame.to_level(snapped->position),
                end.window->to_whole(snapped->polygon)};
  end.moved = query.moved(point, *snapped);
  std::vector<MeshPoint> sides;
  query.list_sides(*snapped, sides);
  for (const MeshPoint& side : sides)
    end.sides.push_back({end.window->tile_of(side.polygon), side});
  return end;
}

}  // namespace navkiln::streaming
