// Points are drawn by area from the ground under the ball's bounding square, and those outside the
// ball are drawn again. What is left is uniform.

#include "random_points.hpp"

#include <algorithm>
#include <random>

#include "reach.hpp"

namespace navkiln {
namespace {

// After this many misses in a row, the ball is taken to hold no ground.
constexpr int most_misses = 10000;

// The part of a convex ring whose ground offset from `centre`, along `way`, is at most `limit`.
Array<Vec3> clipped(const Array<Vec3>& ring, Vec3 centre, Vec3 way, double limit) {
  Array<Vec3> kept(ring.get_allocator());
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 a = ring[i];
    const Vec3 b = ring[(i + 1) % ring.size()];
    const double over_a = ground_dot(a - centre, way) - limit;
    const double over_b = ground_dot(b - centre, way) - limit;
    if (over_a <= 0) kept.push_back(a);
    if ((over_a <= 0) != (over_b <= 0)) kept.push_back(lerp(a, b, over_a / (over_a - over_b)));
  }
  return kept;
}

class Lottery {
 public:
  Lottery(std::uint64_t seed, Memory* memory) : engine_(seed), lots_(memory) {}

  [[nodiscard]] bool empty() const { return lots_.empty(); }

  void add(PolygonId polygon, const Array<Vec3>& ring) {
    for (std::size_t i = 2; i < ring.size(); ++i) {
      const double size = turn(ring[0], ring[i - 1], ring[i]);
      if (size <= 0) continue;
      total_ += size;
      lots_.push_back({total_, polygon, {ring[0], ring[i - 1], ring[i]}});
    }
  }

  // Its height is not set.
  MeshPoint draw() {
    const double ticket = fraction() * total_;
    const Lot& lot = *std::partition_point(lots_.begin(), lots_.end() - 1,
                                           [&](const Lot& each) { return each.up_to <= ticket; });
    const auto& [a, b, c] = lot.corners;
    const double from_a = std::sqrt(fraction());
    return {lerp(a, lerp(b, c, fraction()), from_a), lot.polygon};
  }

 private:
  struct Lot {
    double up_to = 0;  // the size of this triangle and all before it
    PolygonId polygon;
    std::array<Vec3, 3> corners;
  };

  // The standard fixes the engine's numbers, but not those of its distributions.
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  std::mt19937_64 engine_;
  Array<Lot> lots_;
  double total_ = 0;
};

void require_valid(const RandomOptions& options) {
  require_radius(options.radius);
  if (!options.centre && (options.reachable || options.radius < infinity)) {
    throw Error("random points that are reachable, or within a radius, need a centre", "give one");
  }
}

Array<PolygonId> polygons_to_draw_from(const Query& query, const RandomOptions& options,
                                       Vec3 centre, Memory* memory) {
  Array<PolygonId> polygons(memory);
  const double radius = options.radius;
  query.mesh.list_polygons(Bounds{centre, centre}.grown({radius, radius, radius}), polygons);
  std::erase_if(polygons, [&](PolygonId polygon) { return !query.allows(polygon); });
  if (!options.reachable) return polygons;

  query.workspace.starts.clear();
  if (const auto start = query.mesh.snap(centre, query.snap_rules())) {
    query.list_sides(*start, query.workspace.starts);
  }
  const Reach reach = Reach::exact(query, query.workspace.starts);
  std::erase_if(polygons, [&](PolygonId polygon) { return !reach.includes(polygon); });
  return polygons;
}

}  // namespace

std::vector<SurfacePoint> random_points(const Query& query, std::size_t count,
                                        const RandomOptions& options) {
  require_valid(options);
  const Vec3 centre = query.turned(options.centre.value_or(Vec3{}), "centre");
  Memory* memory = query.fresh_scratch();
  Lottery lottery(options.seed, memory);
  Array<Vec3> ring(memory);
  for (const PolygonId polygon : polygons_to_draw_from(query, options, centre, memory)) {
    ring.clear();
    for (const CornerId edge : query.view.polygons[polygon].corners) {
      ring.push_back(query.view.start(edge));
    }
    for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
      if (options.radius < infinity) ring = clipped(ring, centre, way, options.radius);
    }
    lottery.add(polygon, ring);
  }

  std::vector<SurfacePoint> points;
  for (int misses = 0; !lottery.empty() && points.size() < count;) {
    MeshPoint point = lottery.draw();
    point.position.y = query.mesh.height(point.polygon, point.position);
    if (distance(centre, point.position) < options.radius) {
      points.push_back(query.answer(point));
      misses = 0;
    } else if (++misses == most_misses) {
      break;
    }
  }
  return points;
}

}  // namespace navkiln
