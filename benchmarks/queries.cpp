#include "queries.hpp"

#include <algorithm>
#include <navkiln/world.hpp>
#include <vector>

#include "peers/detour.hpp"
#include "random.hpp"
#include "settings.hpp"
#include "stopwatch.hpp"

namespace navkiln::bench {
namespace {

// Draws points evenly over the ground area of some detail triangles.
class Sampler {
 public:
  void add(const std::array<Vec3, 3>& triangle) {
    triangles_.push_back(triangle);
    running_area_.push_back(area() + turn(triangle[0], triangle[1], triangle[2]) / 2);
  }

  [[nodiscard]] double area() const { return running_area_.empty() ? 0 : running_area_.back(); }

  Vec3 draw(levels::Random& random) const {
    const auto found =
        std::lower_bound(running_area_.begin(), running_area_.end(), random.between(0, area()));
    const auto& [a, b, c] = triangles_[found - running_area_.begin()];
    const Vec3 on_far_edge = lerp(b, c, random.between(0, 1));
    return lerp(a, on_far_edge, std::sqrt(random.between(0, 1)));
  }

 private:
  std::vector<std::array<Vec3, 3>> triangles_;
  std::vector<double> running_area_;
};

template <class FindPath>
double mean_us(const std::vector<PathQuery>& pairs, FindPath find_path) {
  Stopwatch stopwatch;
  for (const PathQuery& pair : pairs) find_path(pair.from, pair.to);
  return 1000 * stopwatch.lap_ms() / pairs.size();
}

void compare_answers(const World& world, peers::Detour& detour, const std::vector<PathQuery>& pairs,
                     QueryComparison& result) {
  double sum = 0;
  int compared = 0;
  for (const PathQuery& pair : pairs) {
    const Path ours = world.find_path(pair.from, pair.to);
    const bool detour_found = detour.find_path(pair.from, pair.to);
    if (!ours) ++result.ours_missed;
    if (!detour_found) ++result.detour_missed;
    if (ours && detour_found && detour.ground_length() > 0) {
      sum += ours.ground_length / detour.ground_length();
      ++compared;
    }
  }
  result.length_ratio = sum / compared;
}

}  // namespace

std::vector<PathQuery> connected_pairs(const NavMesh& mesh, int count) {
  std::vector<Sampler> islands(mesh.island_count);
  for (const PolygonId polygon : mesh.polygons.ids()) {
    for (const TriangleId triangle : mesh.surface.of_polygon[polygon]) {
      islands[mesh.polygons[polygon].island.value].add(mesh.surface.corners(triangle));
    }
  }
  const Sampler& largest =
      *std::max_element(islands.begin(), islands.end(),
                        [](const Sampler& a, const Sampler& b) { return a.area() < b.area(); });

  levels::Random random(1);
  std::vector<PathQuery> pairs(count);
  for (PathQuery& pair : pairs) pair = {largest.draw(random), largest.draw(random)};
  return pairs;
}

QueryComparison compare_queries(const MeshSet& meshes, const Config& config, int pairs,
                                int repeats) {
  const World world(meshes, config);
  peers::Detour detour(world.mesh(), Settings(meshes, config).snap);
  const std::vector<PathQuery> ends = connected_pairs(world.mesh(), pairs);

  QueryComparison result{.detour_polygons = detour.polygons()};
  compare_answers(world, detour, ends, result);

  Path path;
  const auto ask_detour = [&](Vec3 from, Vec3 to) { detour.find_path(from, to); };
  const auto ask_ours = [&](Vec3 from, Vec3 to) { world.find_path(from, to, {}, path); };
  for (int pass = 0; pass < repeats; ++pass) {
    result.detour_us = std::min(result.detour_us, mean_us(ends, ask_detour));
    result.ours_us = std::min(result.ours_us, mean_us(ends, ask_ours));
  }
  return result;
}

}  // namespace navkiln::bench
