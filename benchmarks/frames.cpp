#include "frames.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/navkiln.hpp>

#include "random.hpp"
#include "report.hpp"
#include "stopwatch.hpp"

namespace navkiln::bench {
namespace {

constexpr double square = 6.25;
constexpr std::uint64_t slice = 200;

// Level ground of squares, of which about one in seven is a hole. No two holes touch.
MeshSet countryside(double size) {
  const auto side = static_cast<std::size_t>(size / square);
  FinishedMesh mesh{.welded = true};
  levels::Random random(1);
  for (std::size_t z = 0; z <= side; ++z) {
    for (std::size_t x = 0; x <= side; ++x) {
      const VertexId vertex = mesh.vertices.add({x * square, 0, z * square});
      if (x == side || z == side || (x % 2 == 1 && z % 2 == 1 && random.chance(0.6))) continue;
      const VertexId beyond(vertex.value + side + 1);
      mesh.faces.push_back({.vertices = {vertex, beyond, beyond + 1, vertex + 1}});
    }
  }
  return import_mesh(mesh).meshes;
}

// Round a square of 30.
std::vector<WorldEdit> moat_round(Vec3 centre) {
  std::vector<WorldEdit> moat;
  for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
    const Vec3 size = way.x == 0 ? Vec3{38, 2, 4} : Vec3{4, 2, 38};
    moat.push_back(
        {fmt::format("moat {}", moat.size()), shape::Box{centre + way * 17, size}, "water"});
  }
  return moat;
}

template <class Ask>
double best_us(int repeats, const Ask& ask) {
  double best = infinity;
  for (int run = 0; run <= repeats; ++run) {
    Stopwatch stopwatch;
    ask();
    best = std::min(best, 1000 * stopwatch.lap_ms());
  }
  return best;
}

// The last one also smooths the path.
double longest_slice_us(const World& world, Vec3 from, Vec3 to, int repeats) {
  std::vector<double> slices;
  for (int run = 0; run <= repeats; ++run) {
    PathSearch search = world.begin_path(from, to);
    for (std::size_t i = 0; !search.has_finished(); ++i) {
      if (i == slices.size()) slices.push_back(infinity);
      slices[i] = std::min(slices[i], best_us(0, [&] { search.advance(slice); }));
    }
  }
  return std::ranges::max(slices);
}

std::vector<std::pair<std::string, double>> times_on(double size, int repeats) {
  World world(countryside(size));
  const Vec3 goal{size / 2 + 2, 0, size / 2 + 2};
  const Vec3 start = goal + Vec3{22, 0, 0};
  const Vec3 corner{1, 0, 1};
  const Vec3 far_corner{size - 1, 0, 0.7 * size + 1};
  world.apply(moat_round(goal));
  const Costs dry{{"water", infinity}};
  const RandomOptions nearby{.centre = start, .radius = 20, .reachable = true, .costs = dry};
  const auto time = [&](const auto& ask) { return best_us(repeats, ask); };
  return {{"A goal 22 away, ringed by banned water",
           time([&] { return world.find_path(start, goal, {.costs = dry}); })},
          {"The same, with a partial path",
           time([&] { return world.find_path(start, goal, {.costs = dry, .partial = true}); })},
          {"Whether it is reachable",
           time([&] { return world.reachable(start, goal, {.costs = dry}); })},
          {"A reachable point within 20, with that ban",
           time([&] { return world.random_points(1, nearby); })},
          {"A path across the world", time([&] { return world.find_path(corner, far_corner); })},
          {fmt::format("Its longest slice of {} nodes", slice),
           longest_slice_us(world, corner, far_corner, repeats)}};
}

}  // namespace

std::string report_frames(int repeats) {
  const auto small = times_on(250, repeats);
  const auto large = times_on(4000, repeats);
  std::vector<std::vector<std::string>> rows{{"Query", "250 m, us", "4 km, us", "Ratio"}};
  for (std::size_t i = 0; i < small.size(); ++i) {
    rows.push_back({small[i].first, fmt::format("{:.1f}", small[i].second),
                    fmt::format("{:.1f}", large[i].second),
                    fmt::format("{:.1f}", large[i].second / small[i].second)});
  }
  return "The large world has 256 times the polygons of the small one.\n\n" + markdown_table(rows);
}

}  // namespace navkiln::bench
