#include "edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/bake.hpp>
#include <navkiln/error.hpp>
#include <navkiln/world.hpp>
#include <numbers>
#include <numeric>

#include "edit_growth.hpp"
#include "levels.hpp"
#include "meters.hpp"
#include "peers/tile_cache.hpp"
#include "random.hpp"
#include "settings.hpp"
#include "stopwatch.hpp"

namespace navkiln::bench {
namespace {

constexpr double town_size = 300;
constexpr double tenfold_size = 960;
constexpr Vec3 crate_size{1, 1.5, 1};
constexpr int crate_count = 500;

struct Crate {
  Vec3 base;
  double yaw = 0;  // radians

  [[nodiscard]] Vec3 centre() const { return base + Vec3{0, crate_size.y / 2 - 0.25, 0}; }
  [[nodiscard]] shape::Box box() const {
    return {.centre = centre(), .size = crate_size, .yaw = yaw * 180 / std::numbers::pi};
  }
};

// The best time so far for each crate, in microseconds.
class Times {
 public:
  // Adds each crate, and removes it before the next.
  template <class Add, class Remove>
  void run(const std::vector<Crate>& crates, const Add& add, const Remove& remove) {
    adds_.resize(crates.size(), infinity);
    removes_.resize(crates.size(), infinity);
    Stopwatch stopwatch;
    for (std::size_t i = 0; i < crates.size(); ++i) {
      add(crates[i]);
      adds_[i] = std::min(adds_[i], 1000 * stopwatch.lap_ms());
      remove();
      removes_[i] = std::min(removes_[i], 1000 * stopwatch.lap_ms());
    }
  }

  [[nodiscard]] double add() const { return mean_of(adds_); }
  [[nodiscard]] double remove() const { return mean_of(removes_); }

 private:
  static double mean_of(const std::vector<double>& times) {
    return std::accumulate(times.begin(), times.end(), 0.0) / times.size();
  }

  std::vector<double> adds_;
  std::vector<double> removes_;
};

class Town {
 public:
  Town(double size, const Config& config)
      : scene(levels::town(size, 1).scene),
        world(bake_scene(scene, config).meshes, config),
        size_(size) {}

  // Evenly over the ground, indoors and out, on any storey.
  std::vector<Crate> crates(int count) {
    std::vector<Crate> found;
    while (std::ssize(found) < count) {
      const Vec3 point{random_.between(0, size_), random_.between(0, 12),
                       random_.between(0, size_)};
      if (const auto floor = world.nearest(point, {.snap = Snap{0, 20}})) {
        found.push_back({floor->position, random_.between(0, 6.28)});
      }
    }
    return found;
  }

  World with_crates(int count) {
    World instance = world.instance();
    int number = 0;
    for (const Crate& crate : crates(count)) instance.add(std::to_string(number++), crate.box());
    return instance;
  }

  World with_jumps(int count) {
    std::vector<WorldEdit> jumps;
    for (const Crate& place : crates(count)) {
      const shape::Link jump{place.base, place.base + Vec3{1, 0, 1}};
      jumps.push_back({std::to_string(jumps.size()), jump, "jump"});
    }
    World instance = world.instance();
    instance.apply(jumps);
    return instance;
  }

  [[nodiscard]] std::size_t polygons() const { return world.mesh().polygons.size(); }

  Scene scene;
  World world;

 private:
  double size_;
  levels::Random random_{1};
};

std::uint32_t add_to(peers::TileCache& cache, const Crate& crate) {
  return cache.add_box(crate.centre(), crate_size, crate.yaw);
}

void time_ours(const World& world, const std::vector<Crate>& crates, Times& times) {
  World instance = world.instance();
  times.run(
      crates, [&](const Crate& crate) { instance.add("crate", crate.box()); },
      [&] { instance.remove("crate"); });
}

void time_peer(peers::TileCache& cache, const std::vector<Crate>& crates, Times& times) {
  std::uint32_t obstacle = 0;
  times.run(
      crates, [&](const Crate& crate) { obstacle = add_to(cache, crate); },
      [&] { cache.remove(obstacle); });
}

// Only crates that make a hole in both meshes are timed.
std::vector<Crate> crates_that_both_carve(Town& town, peers::TileCache& cache) {
  std::vector<Crate> crates = town.crates(crate_count);
  std::erase_if(crates, [&](const Crate& crate) {
    const std::uint32_t obstacle = add_to(cache, crate);
    const bool stayed = cache.is_walkable(crate.base);
    cache.remove(obstacle);
    World ours = town.world.instance();
    ours.add("crate", crate.box());
    return stayed || !cache.is_walkable(crate.base) ||
           ours.nearest(crate.base, {.snap = Snap{0, 0.1}});
  });
  if (crates.size() < crate_count / 2) {
    throw Error("most crates do not block this agent", "leave agent.climb under 1");
  }
  return crates;
}

std::string report_instances(Town& town) {
  std::vector<World> instances;
  Path path;
  const auto add_instance = [&] {
    const std::vector<Crate> ends = town.crates(2);
    instances.emplace_back(town.with_crates(5)).find_path(ends[0].base, ends[1].base, {}, path);
  };
  add_instance();
  const double one = heap_megabytes();
  while (instances.size() < 1000) add_instance();
  return fmt::format(
      "1,000 instances of the town, each with five crates and one query, take {:.1f} MB more than "
      "one. "
      "They should take under 100.\n",
      heap_megabytes() - one);
}

}  // namespace

std::string report_edits(const Config& config, int repeats) {
  const Settings settings(config);
  Town town(town_size, config);
  Town tenfold(tenfold_size, config);
  peers::TileCache cache(town.scene, {.agent = settings.agents.front(),
                                      .cell = settings.grid.cell,
                                      .cell_height = settings.grid.cell_height});
  const std::vector<Crate> crates = crates_that_both_carve(town, cache);
  const std::vector<Crate> far_crates = tenfold.crates(crate_count);
  const World crowded = town.with_crates(1000);
  const World linked = town.with_jumps(1000);

  Times peer;
  Times ours;
  Times larger;
  Times busier;
  Times among_jumps;
  for (int run = 0; run < repeats; ++run) {
    time_peer(cache, crates, peer);
    time_ours(town.world, crates, ours);
    time_ours(tenfold.world, far_crates, larger);
    time_ours(crowded, crates, busier);
    time_ours(linked, crates, among_jumps);
  }

  std::string text = fmt::format(
      "## Edits\n\nA turned crate at each of {} places, in µs: the mean of the best time at each. "
      "DetourTileCache "
      "has tiles of 48 cells and no compression, and should take at least 5 times as long. The "
      "larger town should take less than twice as long.\n\n"
      "| | Add | Against the first row | Remove | Against the first row |\n|---|--:|--:|--:|--:|\n",
      crates.size());
  const auto add_row = [&](const std::string& name, const Times& times) {
    text += fmt::format("| {} | {:.1f} | {:.1f}× | {:.1f} | {:.1f}× |\n", name, times.add(),
                        times.add() / ours.add(), times.remove(), times.remove() / ours.remove());
  };
  add_row(fmt::format("navkiln, town of {} m and {} polygons", town_size, town.polygons()), ours);
  add_row("DetourTileCache, the same town", peer);
  add_row(fmt::format("navkiln, town of {} m and {} polygons", tenfold_size, tenfold.polygons()),
          larger);
  add_row("navkiln, the first town with 1,000 other crates", busier);
  add_row("navkiln, the first town with 1,000 jump links", among_jumps);
  if (cache.failed_tiles() > 0) {
    text += fmt::format("\nRecast could not build {} of the tiles, so no crate is timed there.\n",
                        cache.failed_tiles());
  }
  return fmt::format("{}\n{}\n{}\n{}", text, report_instances(town),
                     report_edit_lists(tenfold.world, tenfold_size, repeats),
                     report_crowded_floors(repeats));
}

}  // namespace navkiln::bench
