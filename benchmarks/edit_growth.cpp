#include "edit_growth.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <navkiln/bake.hpp>

#include "builder.hpp"
#include "random.hpp"
#include "stopwatch.hpp"

namespace navkiln::bench {
namespace {

using Edits = std::vector<WorldEdit>;

World edited(const World& world, const Edits& edits) {
  World instance = world.instance();
  instance.apply(edits);
  return instance;
}

// The best time for `edits` in lists of that length, in microseconds. Each run starts from `world`.
double time_of(const World& world, std::span<const WorldEdit> edits, std::size_t length,
               int repeats) {
  double best = infinity;
  for (int run = 0; run < repeats; ++run) {
    World instance = world.instance();
    Stopwatch stopwatch;
    for (std::size_t i = 0; i < edits.size(); i += length) instance.apply(edits.subspan(i, length));
    best = std::min(best, 1000 * stopwatch.lap_ms());
  }
  return best;
}

Edits removals_of(const Edits& edits) {
  Edits removals;
  for (const WorldEdit& edit : edits) removals.push_back({edit.name});
  return removals;
}

Edits crates_at(std::span<const Vec3> places, double shift) {
  Edits crates;
  for (const Vec3& place : places) {
    crates.push_back({fmt::format("crate {}", crates.size()),
                      shape::Box{place + Vec3{shift, 0.5, 0}, {1, 1.5, 1}, 30}});
  }
  return crates;
}

// A fence round each place, with a gap in its side for a crate to shut.
Edits pens_beside(std::span<const Vec3> gates) {
  constexpr std::array<std::array<double, 2>, 6> corners{
      {{1, 0}, {3, 0}, {3, 6}, {-3, 6}, {-3, 0}, {-1, 0}}};
  Edits fences;
  for (const Vec3& gate : gates) {
    for (std::size_t i = 1; i < corners.size(); ++i) {
      const Vec3 from{corners[i - 1][0], 0, corners[i - 1][1]};
      const Vec3 to{corners[i][0], 0, corners[i][1]};
      const Vec3 size{std::abs(to.x - from.x) + 0.1, 2, std::abs(to.z - from.z) + 0.1};
      fences.push_back({fmt::format("fence {}", fences.size()),
                        shape::Box{gate + lerp(from, to, 0.5) + Vec3{0, 0.5, 0}, size}});
    }
  }
  return fences;
}

// On the ground, from one corner of the town to the opposite one.
std::vector<Vec3> places_across(const World& town, double size, int count) {
  std::vector<Vec3> places;
  for (int i = 0; i < count; ++i) {
    const double along = std::lerp(0.03, 0.97, i / (count - 1.0)) * size;
    places.push_back(town.nearest({along, 0, along}, {.snap = Snap{10, 1}}).value().position);
  }
  return places;
}

enum class Kind : std::uint8_t { obstacles, marks, stripes, jumps };

// A level floor with things all over it.
class Floor {
 public:
  Floor(double size, Kind kind) : size_(size), kind_(kind) {}

  [[nodiscard]] World bare() const {
    levels::Builder builder;
    builder.floor({0, 0, size_, size_});
    const Config config =
        Config().set("grid.tile=0").set("agent.radius=0.25").set("grid.cell=0.25");
    return World(bake_scene(builder.finish(), config).meshes, config);
  }

  WorldEdit any(std::string name) {
    if (kind_ == Kind::stripes) {
      const shape::Box stripe{any_place(), {20, 2, 0.1}, random_.between(0, 180)};
      return {std::move(name), stripe, "mud"};
    }
    if (kind_ != Kind::jumps) return any_solid(std::move(name));
    const Vec3 from = any_place();
    return {std::move(name), shape::Link{from, from + Vec3{1, 0, 1}}, "jump"};
  }

  WorldEdit any_solid(std::string name) {
    const shape::Box box{any_place(), {0.3, 2, 0.3}, random_.between(0, 90)};
    return {std::move(name), box, kind_ == Kind::marks ? "mud" : ""};
  }

 private:
  Vec3 any_place() { return {random_.between(1, size_ - 2), 0, random_.between(1, size_ - 2)}; }

  double size_;
  Kind kind_;
  levels::Random random_{1};
};

std::string crowded_row(double size, int count, Kind kind, int repeats) {
  constexpr int probes = 20;
  Floor floor(size, kind);
  Edits crowd;
  for (int i = 0; i < count; ++i) crowd.push_back(floor.any(std::to_string(i)));
  const World world = edited(floor.bare(), crowd);

  double add = 0;
  double move = 0;
  double remove = 0;
  for (int i = 0; i < probes; ++i) {
    const Edits added{floor.any_solid("probe")};
    const World with_it = edited(world, added);
    add += time_of(world, added, 1, repeats) / probes;
    move += time_of(with_it, Edits{floor.any_solid("probe")}, 1, repeats) / probes;
    remove += time_of(with_it, removals_of(added), 1, repeats) / probes;
  }
  constexpr std::array names{"obstacles", "marks", "crossing marks 20 m long", "jump links"};
  return fmt::format("| {} {} on {} m | {} | {:.0f} | {:.0f} | {:.0f} |\n", count,
                     names[static_cast<std::size_t>(kind)], size,
                     world.edited_mesh().mesh->polygons.size(), add, move, remove);
}

}  // namespace

std::string report_edit_lists(const World& town, double size, int repeats) {
  std::string text = fmt::format(
      "Edits far apart in the town of {} m, in µs. A list should take no longer than its parts.\n\n"
      "| | As one list | One by one |\n|---|--:|--:|\n",
      size);
  const auto add_row = [&](const char* name, const World& world, const Edits& edits) {
    text += fmt::format("| {} | {:.0f} | {:.0f} |\n", name,
                        time_of(world, edits, edits.size(), repeats),
                        time_of(world, edits, 1, repeats));
  };
  const std::vector<Vec3> ends = places_across(town, size, 2);
  const Edits two = crates_at(ends, 0);
  add_row("Two small moves", edited(town, two), crates_at(ends, 0.3));
  add_row("A crate taken across the town", edited(town, {two[0]}), {{two[0].name}, two[1]});

  const std::vector<Vec3> many = places_across(town, size, 200);
  add_row("200 small moves", edited(town, crates_at(many, 0)), crates_at(many, 0.3));

  const std::vector<Vec3> gates = places_across(town, size, 10);
  const World pens = edited(town, pens_beside(gates));
  const Edits shut = crates_at(gates, 0);
  add_row("Ten pens shut, which splits islands", pens, shut);
  add_row("Ten pens opened, which joins them", edited(pens, shut), removals_of(shut));
  return text;
}

std::string report_crowded_floors(int repeats) {
  std::string text =
      "One more box of 0.3 m on a floor that is one polygon, for an agent of radius 0.25, in µs: "
      "the mean of the best time at each of 20 places.\n\n"
      "| Already there | Polygons | Add | Move | Remove |\n|---|--:|--:|--:|--:|\n";
  text += crowded_row(30, 50, Kind::obstacles, repeats);
  text += crowded_row(30, 800, Kind::obstacles, repeats);
  text += crowded_row(60, 3200, Kind::obstacles, repeats);
  text += crowded_row(30, 800, Kind::marks, repeats);
  text += crowded_row(30, 100, Kind::stripes, repeats);
  text += crowded_row(30, 800, Kind::jumps, repeats);
  return text;
}

}  // namespace navkiln::bench
