#include "rebakes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/world.hpp>

#include "bakes.hpp"
#include "builder.hpp"
#include "levels.hpp"
#include "peers/tiled_mesh.hpp"
#include "random.hpp"
#include "report.hpp"
#include "settings.hpp"
#include "stopwatch.hpp"

namespace navkiln::bench {
namespace {

using Regions = peers::RecastSettings::Regions;
using Rows = std::vector<std::vector<std::string>>;

struct Variant {
  std::string name;
  Config config;
  Regions regions = Regions::watershed;
};

std::vector<Variant> variants(const std::vector<std::string>& settings) {
  std::vector<Variant> all{{"Default"},
                           {"`recast-demo`", recast_like_config(0.3, {})},
                           {"`fast`", Config().load("fast"), Regions::monotone}};
  for (Variant& variant : all) {
    for (const std::string& setting : settings) variant.config.set(setting);
  }
  return all;
}

// On the ground, anywhere in the first 300 m of a town.
std::vector<Scene> crates(int count) {
  levels::Random random(1);
  std::vector<Scene> all;
  for (int i = 0; i < count; ++i) {
    levels::Builder builder;
    const Vec3 base{random.between(5, 295), 0, random.between(5, 295)};
    builder.box(base, {1.5, 1.5, 1.5}, random.between(0, 90));
    all.push_back(builder.finish());
  }
  return all;
}

Scene with(Scene scene, const Scene& piece) {
  const VertexId first = scene.vertices.next_id();
  scene.vertices.insert(scene.vertices.end(), piece.vertices.begin(), piece.vertices.end());
  for (const auto& [corners, part] : piece.triangles) {
    scene.triangles.push_back(
        {{first + corners[0].value, first + corners[1].value, first + corners[2].value}});
  }
  return scene;
}

shape::Geometry geometry_of(const Scene& piece) {
  shape::Geometry geometry{{piece.vertices.begin(), piece.vertices.end()}};
  for (const auto& [corners, part] : piece.triangles) {
    geometry.triangles.push_back({corners[0].value, corners[1].value, corners[2].value});
  }
  return geometry;
}

MeshSet as_loaded(const Scene& scene, const Config& config) {
  return MeshSet::load(MeshSource::memory(bake_scene(scene, config).meshes.to_bytes()));
}

void measure_reuse(const Scene& town, const Variant& variant, int repeats, Rows& rows) {
  const MeshSet earlier = as_loaded(town, variant.config);
  const Scene changed = with(town, crates(1).front());
  for (const int threads : {1, 0}) {
    double whole = infinity;
    double again = infinity;
    TileCounts tiles;
    for (int run = 0; run < repeats; ++run) {
      whole = std::min(whole, bake_scene(changed, variant.config, {.threads = threads}).bake_ms);
      const BakeResult result =
          bake_scene(changed, variant.config, {.threads = threads, .reuse = &earlier});
      again = std::min(again, result.bake_ms);
      tiles = result.tiles;
    }
    rows.push_back({variant.name, threads == 1 ? "1" : "All",
                    fmt::format("{} of {}", tiles.baked, tiles.baked + tiles.reused),
                    fmt::format("{:.0f}", whole), fmt::format("{:.0f}", again),
                    fmt::format("{:.1f}", whole / again)});
  }
}

// Each run has a new world, so that each crate falls on tiles which it has yet to decode.
void measure_edits(const Scene& town, const std::string& size, const Variant& variant, int repeats,
                   Rows& rows) {
  const MeshSet meshes = as_loaded(town, Config(variant.config).set("world.rebake=true"));
  const std::vector<Scene> pieces = crates(41);
  double ours = infinity;
  double theirs = infinity;
  std::size_t tiles = 0;
  for (int run = 0; run < repeats; ++run) {
    World world(meshes);
    peers::TiledMesh recast(town, same_for_recast(variant.config, variant.regions),
                            Settings(variant.config).grid.tile);
    const auto add = [&](std::size_t crate) {
      const WorldEdit edit{fmt::format("crate {}", crate), geometry_of(pieces[crate])};
      Stopwatch stopwatch;
      world.apply({&edit, 1}, {.threads = 1});
      return stopwatch.lap_ms();
    };
    add(0);  // it loads the plugins
    double our_sum = 0;
    double their_sum = 0;
    tiles = 0;
    for (std::size_t crate = 1; crate < pieces.size(); ++crate) {
      our_sum += add(crate);
      recast.prepare_round(pieces[crate]);
      Stopwatch stopwatch;
      tiles += recast.add(pieces[crate]);
      their_sum += stopwatch.lap_ms();
    }
    ours = std::min(ours, our_sum);
    theirs = std::min(theirs, their_sum);
  }
  const auto count = static_cast<double>(pieces.size() - 1);
  rows.push_back({variant.name, size, fmt::format("{:.2f}", static_cast<double>(tiles) / count),
                  fmt::format("{:.2f}", ours / count), fmt::format("{:.2f}", theirs / count),
                  fmt::format("{:.2f}", theirs / ours)});
}

}  // namespace

std::string report_rebakes(const std::vector<std::string>& settings, int repeats) {
  constexpr double side = 316;
  const Scene small = levels::town(side, 1).scene;
  Scene tenfold;
  for (int copy = 0; copy < 10; ++copy) {
    const auto [row, column] = std::div(copy, 4);
    tenfold = with(std::move(tenfold), levels::placed(small, {0, {side * column, 0, side * row}}));
  }
  const Scene large = levels::town(1000, 1).scene;
  Rows reuse{{"Config", "Threads", "Tiles baked", "Whole ms", "Reuse ms", "Speed-up"}};
  Rows edits{{"Config", "World", "Tiles", "navkiln ms", "Recast and Detour ms", "Speed-up"}};
  for (const Variant& variant : variants(settings)) {
    fmt::print(stderr, "Measuring {}\n", variant.name);
    if (reuse.size() == 1) measure_reuse(large, variant, repeats, reuse);
    measure_edits(small, "1 town", variant, repeats, edits);
    measure_edits(tenfold, "10 towns", variant, repeats, edits);
  }
  return fmt::format(
      "One new crate in a town of 1 km and {} triangles, by `--reuse`:\n\n{}\n"
      "A crate as an edit of geometry in a town of 316 m, on one thread, in the mean of 40:\n\n{}",
      large.triangles.size(), markdown_table(reuse), markdown_table(edits));
}

}  // namespace navkiln::bench
