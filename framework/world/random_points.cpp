// Points are drawn by area from the ground under the ball's bounding square, and those outside the
// ball are drawn again. What is left is uniform.

#include "random_points.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/clipping.hpp>
#include <random>

#include "reach.hpp"

namespace navkiln {
namespace {

// After this many misses in a row, the ball is taken to hold no ground.
constexpr int most_misses = 10000;

class AreaSampler {
 public:
  AreaSampler(std::uint64_t seed, Memory* memory) : engine_(seed), triangles_(memory) {}

  [[nodiscard]] bool empty() const { return triangles_.empty(); }

  void add(PolygonId polygon, const Array<Vec3>& ring) {
    for (std::size_t i = 2; i < ring.size(); ++i) {
      const double size = turn(ring[0], ring[i - 1], ring[i]);
      if (size <= 0) continue;
      total_ += size;
      triangles_.push_back({total_, polygon, {ring[0], ring[i - 1], ring[i]}});
    }
  }

  // Its height is not set.
  MeshPoint draw() {
    const double share = fraction() * total_;
    const WeightedTriangle& chosen =
        *std::partition_point(triangles_.begin(), triangles_.end() - 1,
                              [&](const WeightedTriangle& each) { return each.up_to <= share; });
    const auto& [a, b, c] = chosen.corners;
    const double from_a = std::sqrt(fraction());
    return {lerp(a, lerp(b, c, fraction()), from_a), chosen.polygon};
  }

 private:
  struct WeightedTriangle {
    double up_to = 0;  // the size of this triangle and all before it
    PolygonId polygon;
    std::array<Vec3, 3> corners;
  };

  // The standard fixes the engine's numbers, but not those of its distributions.
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  std::mt19937_64 engine_;
  Array<WeightedTriangle> triangles_;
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
  Reach reach(query, query.workspace.starts, centre);
  std::erase_if(polygons, [&](PolygonId polygon) { return !reach.includes(polygon); });
  return polygons;
}

}  // namespace

std::vector<SurfacePoint> random_points(const Query& query, std::size_t count,
                                        const RandomOptions& options) {
  require_valid(options);
  const Vec3 centre = query.turned(options.centre.value_or(Vec3{}), "centre");
  Memory* memory = query.fresh_scratch();
  AreaSampler sampler(options.seed, memory);
  Array<Vec3> ring(memory);
  Array<Vec3> spare(memory);
  for (const PolygonId polygon : polygons_to_draw_from(query, options, centre, memory)) {
    ring.clear();
    for (const CornerId edge : query.view.polygons[polygon].corners) {
      ring.push_back(query.view.start(edge));
    }
    for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
      if (options.radius == infinity) break;
      kit::clip(ring, spare,
                [&](Vec3 point) { return ground_dot(point - centre, way) - options.radius; });
    }
    sampler.add(polygon, ring);
  }

  std::vector<SurfacePoint> points;
  for (int misses = 0; !sampler.empty() && points.size() < count;) {
    MeshPoint point = sampler.draw();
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
