// Random points of a streamed world. A tile is drawn by its area, and a point from its uncarved
// ground. Those that do not qualify are drawn again, so what is left is uniform.

#include <algorithm>
#include <map>
#include <random>

#include "area_sampler.hpp"
#include "gate_flood.hpp"
#include "random_points.hpp"
#include "streamed_queries.hpp"

namespace navkiln::streaming {
namespace {

// Gives so many candidates, less those that it already knows not to qualify.
class Candidates {
 public:
  Candidates(const StreamedQuery& query, const RandomOptions& options, Vec3 centre)
      : query_(query),
        options_(options),
        centre_(centre),
        engine_(options.seed),
        tiles_(query.directory().near(centre, options.radius)) {
    for (const TileId tile : tiles_) {
      up_to_.push_back((up_to_.empty() ? 0 : up_to_.back()) + query.directory()[tile].area);
    }
  }

  // A small ball is drawn from as in any world, which misses far less often.
  [[nodiscard]] bool fit_a_window() const {
    return options_.radius <= query_.directory().grid().side || tiles_.size() <= 1;
  }

  std::vector<SurfacePoint> draw(std::size_t count) {
    return fit_a_window() ? draw_from_window(count) : draw_by_tiles(count);
  }

 private:
  std::vector<SurfacePoint> draw_from_window(std::size_t count) {
    RandomOptions anywhere = options_;
    anywhere.reachable = false;
    anywhere.seed = engine_();
    const Visit here = query_.visit(tiles_);
    std::vector<SurfacePoint> points = here.view().random_points(count, anywhere);
    for (SurfacePoint& point : points) here.give_out(point);
    return points;
  }

  // Each tile is read once, but the points keep the order in which they were drawn.
  std::vector<SurfacePoint> draw_by_tiles(std::size_t count) {
    std::map<TileId, std::vector<std::size_t>> turns;
    for (std::size_t turn = 0; turn < count; ++turn) {
      const double share = fraction_from(engine_) * up_to_.back();
      const auto drawn = std::upper_bound(up_to_.begin(), up_to_.end() - 1, share);
      turns[tiles_[drawn - up_to_.begin()]].push_back(turn);
    }
    std::vector<SurfacePoint> points(count);
    for (const auto& [tile, own] : turns) draw_from_tile(tile, own, points);
    std::erase_if(points, [](const SurfacePoint& point) { return !point.polygon.valid(); });
    return points;
  }

  void draw_from_tile(TileId tile, std::span<const std::size_t> turns,
                      std::vector<SurfacePoint>& points) {
    const Visit here = query_.visit(TileSet{tile});
    const Query query(*here.timeline(), query_.options);
    const StoredTile& source = *here.window().source(tile);
    AreaSampler sampler(engine_(), std::pmr::get_default_resource());
    Array<Vec3> ring;
    for (const PolygonId polygon : source.mesh.polygons.ids()) {
      ring.clear();
      for (const CornerId edge : source.mesh.polygons[polygon].corners) {
        ring.push_back(source.mesh.start(edge));
      }
      sampler.add(source.numbers.polygons[polygon.value].polygon, ring);
    }
    for (std::size_t i = 0; i < turns.size() && !sampler.empty(); ++i) {
      auto [point, number] = sampler.draw();
      for (const PolygonId piece : query.mesh.pieces(here.window().from_whole(number, point))) {
        if (!query.allows(piece) || !query.mesh.covers(piece, point)) continue;
        point.y = query.mesh.height(piece, point);
        if (!(distance(centre_, point) < options_.radius)) break;
        here.give_out(points[turns[i]] = query.answer({point, piece}));
      }
    }
  }

  const StreamedQuery& query_;
  const RandomOptions& options_;
  Vec3 centre_;
  std::mt19937_64 engine_;
  TileSet tiles_;
  std::vector<double> up_to_;  // the area of each tile and all before it
};

}  // namespace

std::vector<SurfacePoint> random_points(const Timeline& timeline, std::size_t count,
                                        const RandomOptions& options) {
  require_valid(options);
  const StreamedQuery query(timeline, options);
  const Vec3 centre = options.centre.value_or(Vec3{});
  Candidates candidates(query, options, query.turned(centre, "centre"));
  GateGraph graph(query);
  std::optional<End> start;
  std::optional<Reachable> reachable;
  if (options.reachable) {
    start = query.locate({centre}, "centre");
    if (start->sides.empty()) return {};
    reachable.emplace(graph, *start, start->position());
  }

  std::vector<SurfacePoint> points;
  for (std::size_t misses = 0; points.size() < count && misses < most_misses;) {
    const std::size_t batch = std::max(count - points.size(), misses);
    misses += batch;
    for (SurfacePoint& point : candidates.draw(batch)) {
      if (points.size() == count) break;
      if (reachable &&
          !reachable->includes(graph.approaches(query.locate(point, "point"), &*start))) {
        continue;
      }
      points.push_back(std::move(point));
      misses = 0;
    }
  }
  return points;
}

}  // namespace navkiln::streaming
