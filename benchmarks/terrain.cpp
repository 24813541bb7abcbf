#include "terrain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/kit/geometry/bounds.hpp>

#include "meters.hpp"
#include "peers/detour.hpp"
#include "random.hpp"
#include "report.hpp"
#include "settings.hpp"

namespace navkiln::bench {
namespace {

using Edits = std::vector<WorldEdit>;

// Draws links and patches whose sizes are shares of a level's width.
class Landscaper {
 public:
  explicit Landscaper(const SearchLevel& level) : world_(level.meshes) {
    const Bounds bounds = kit::bounds_of(world_.mesh().vertices);
    width_ = ground_distance(bounds.low, bounds.high) / std::sqrt(2.0);
  }

  // Each leaps over a wall or a gap, and so beats the way on foot.
  Edits jumps(std::size_t count) {
    Edits jumps;
    while (jumps.size() < count) {
      const Vec3 from = place();
      const Vec3 to = place({.centre = from, .radius = std::max(width_ / 50, 6.0)});
      if (!world_.raycast(from, to).value().wall) continue;
      jumps.push_back({fmt::format("jump {}", jumps.size()), shape::Link{from, to}});
    }
    return jumps;
  }

  // Of some jumps, the one that saves the longest walk.
  Edits best_jump() {
    const Edits some = jumps(20);
    return {std::ranges::max(some, {}, [&](const WorldEdit& jump) {
      const auto& link = std::get<shape::Link>(*jump.shape);
      return world_.find_path(link.from, link.to).length;
    })};
  }

  Edits hop() {
    const Vec3 from = place();
    return {{"hop", shape::Link{from, place({.centre = from, .radius = 0.3})}}};
  }

  Edits patches(const std::string& area, int count, double length, double breadth) {
    Edits patches;
    for (int i = 0; i < count; ++i) {
      const shape::Box patch{
          place(), {length * width_, 2, breadth * width_}, random_.between(0, 180)};
      patches.push_back({fmt::format("{} {}", area, i), patch, area});
    }
    return patches;
  }

  // The patches cover about a third of the ground.
  Edits landscape() {
    Edits all = jumps(200);
    for (const Edits& more : {patches("grass", 30, 0.1, 0.06), patches("mud", 30, 0.08, 0.05),
                              patches("road", 30, 0.25, 0.012)}) {
      all.insert(all.end(), more.begin(), more.end());
    }
    return all;
  }

 private:
  Vec3 place(RandomOptions where = {}) {
    where.seed = random_.bits();
    return world_.random_points(1, where).at(0).position;
  }

  World world_;
  levels::Random random_{1};
  double width_ = 0;
};

struct Terrain {
  std::string name;
  Edits edits;
  bool costs_in_query = false;  // instead of in the world's config
};

// Both sides on one terrain.
class Race {
 public:
  Race(const SearchLevel& level, const Terrain& terrain)
      : name_(terrain.name),
        queries_(level.queries),
        options_{.costs = terrain.costs_in_query ? costs() : Costs{}},
        world_(level.meshes, terrain.costs_in_query ? level.config : with_costs(level.config)) {
    world_.apply(terrain.edits);
    const double start = processor_seconds();
    world_.prepare();
    update_seconds_ = processor_seconds() - start;

    const std::shared_ptr<const NavMesh> mesh = world_.edited_mesh().mesh;
    std::vector<double> by_area;
    for (const std::string& area : mesh->area_names) by_area.push_back(costs().at(area));
    detour_.emplace(*mesh, Settings(level.meshes, level.config).snap, by_area);
  }

  void time_a_pass() {
    Path path;
    time(our_seconds_, [&](const PathQuery& q) { world_.find_path(q.from, q.to, options_, path); });
    time(detour_seconds_, [&](const PathQuery& q) { detour_->find_path(q.from, q.to); });
  }

  std::vector<std::string> row(const Race& plain) {
    double sum = 0;
    double worst = 0;
    int compared = 0;
    int missed = 0;
    for (const PathQuery& query : queries_) {
      const Path path = world_.find_path(query.from, query.to, options_);
      if (!detour_->find_path(query.from, query.to) || path.length == 0) {
        missed += path ? 0 : 1;
        continue;
      }
      const double ratio = path.cost * path.ground_length / path.length / detour_->ground_cost();
      sum += ratio;
      worst = std::max(worst, ratio);
      ++compared;
    }
    return {name_,
            fmt::format("{:.1f}", 1e6 * our_seconds_),
            fmt::format("{:.2f}", our_seconds_ / plain.our_seconds_),
            fmt::format("{:.1f}", 1e6 * detour_seconds_),
            fmt::format("{:.2f}", detour_seconds_ / our_seconds_),
            fmt::format("{:.4f}", sum / compared),
            fmt::format("{:.3f}", worst),
            std::to_string(missed),
            fmt::format("{:.2f}", 1e3 * update_seconds_)};
  }

 private:
  static Costs costs() { return {{"ground", 1}, {"road", 0.5}, {"grass", 1.5}, {"mud", 3}}; }

  static Config with_costs(Config config) {
    for (const auto& [area, cost] : costs()) config.set(fmt::format("costs.{}={}", area, cost));
    return config;
  }

  template <class Find>
  void time(double& best_mean, Find find) const {
    const double start = processor_seconds();
    for (const PathQuery& query : queries_) find(query);
    best_mean = std::min(best_mean, (processor_seconds() - start) / queries_.size());
  }

  std::string name_;
  const std::vector<PathQuery>& queries_;
  PathOptions options_;
  World world_;
  std::optional<peers::Detour> detour_;
  double update_seconds_ = 0;
  double our_seconds_ = infinity;
  double detour_seconds_ = infinity;
};

std::vector<Terrain> terrains_of(const SearchLevel& level) {
  Landscaper landscaper(level);
  const Edits landscape = landscaper.landscape();
  return {{"Plain"},
          {"One tiny link", landscaper.hop()},
          {"One jump over a wall", landscaper.best_jump()},
          {"One patch of road", landscaper.patches("road", 1, 0.02, 0.02)},
          {"200 jumps, three area types", landscape},
          {"The same, with costs in each query", landscape, true}};
}

std::string race_on(const SearchLevel& level, int repeats) {
  std::vector<Race> races;
  for (const Terrain& terrain : terrains_of(level)) races.emplace_back(level, terrain);
  for (int pass = 0; pass < repeats; ++pass) {
    for (Race& race : races) race.time_a_pass();
  }
  std::vector<std::vector<std::string>> rows{{"Terrain", "Query us", "Against plain", "Detour us",
                                              "Speed-up", "Mean cost ratio", "Worst cost ratio",
                                              "Missed", "Update ms"}};
  for (Race& race : races) rows.push_back(race.row(races.front()));
  return markdown_table(rows);
}

}  // namespace

std::string report_terrain(const SearchOptions& options) {
  return fmt::format(
             "# Links and costs beside Detour\n\n- {}.\n"
             "- Processor time on one thread, from snapping to the finished path: the best of {} "
             "passes, taken in turns.\n"
             "- Links and patches are edits. Road costs 0.5, grass 1.5 and mud 3.\n"
             "- A cost ratio is our path's cost over that of Detour's, seen from above.\n"
             "- The update is what the planner does once, after the edits.\n",
             describe_machine(), options.repeats) +
         report_each_level(
             options, [&](const SearchLevel& level) { return race_on(level, options.repeats); });
}

}  // namespace navkiln::bench
