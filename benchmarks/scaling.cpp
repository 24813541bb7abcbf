#include "scaling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/stages/partition.hpp>
#include <numbers>

#include "builder.hpp"
#include "meters.hpp"
#include "random.hpp"
#include "settings.hpp"
#include "stage_context.hpp"

namespace navkiln::bench {
namespace {

using Ring = std::vector<Vec3>;
using Shape = std::vector<Ring>;

// A round cave with a rough wall.
Shape cave(int edges) {
  levels::Random random(1);
  Ring ring;
  for (int i = 0; i < edges; ++i) {
    const double angle = 2 * std::numbers::pi * i / edges;
    const double radius = 2.0 * edges + random.between(0, 60);
    ring.push_back({std::round(radius * std::sin(angle)), 0, std::round(radius * std::cos(angle))});
  }
  return {ring};
}

// A corridor with rooms along one side, each behind a door.
Shape hotel(int edges) {
  levels::Random random(1);
  const Ring room{{0, 0, 8},    {-4, 0, 8},  {-4, 0, 2},  {-40, 0, 2},
                  {-40, 0, 22}, {-4, 0, 22}, {-4, 0, 14}, {0, 0, 14}};
  Ring ring{{0, 0, 0}};
  double z = 0;
  for (int i = 0; i < edges / 8; ++i, z += std::round(random.between(24, 30))) {
    for (const Vec3& point : room) ring.push_back(point + Vec3{0, 0, z});
  }
  ring.insert(ring.end(), {{0, 0, z}, {12, 0, z}, {12, 0, 0}});
  return {ring};
}

// A square hall full of pillars.
Shape hall(int edges) {
  levels::Random random(1);
  const int pillars = edges / 4;
  const int columns = static_cast<int>(std::ceil(std::sqrt(pillars)));
  Shape shape{levels::Rectangle{0, 0, 30.0 * columns, 30.0 * columns}.at(0)};
  for (int i = 0; i < pillars; ++i) {
    const auto [row, column] = std::div(i, columns);
    const double x = 30 * column + std::round(random.between(2, 20));
    const double z = 30 * row + std::round(random.between(2, 20));
    Ring& ring = shape.emplace_back(levels::Rectangle{x, z, x + 6, z + 6}.at(0));
    std::reverse(ring.begin(), ring.end());
  }
  return shape;
}

Outlines outline_of(const Shape& shape) {
  Outlines outlines(std::pmr::get_default_resource());
  for (const Ring& ring : shape) {
    const CornerId first = outlines.corners.next_id();
    for (const Vec3& point : ring) outlines.corners.add({outlines.vertices.add({point}), wall});
    outlines.rings.add({first, outlines.corners.next_id()});
  }
  outlines.outlines.push_back({.region = RegionId(1), .rings = outlines.rings.ids()});
  return outlines;
}

// In processor time: on a busy machine, only the long runs would have to wait for their turn.
double best_ms(const Partition& partition, const Outlines& outlines, int repeats) {
  StageContext context;
  double best = infinity;
  for (int run = 0; run < repeats; ++run) {
    context.begin();
    const double start = processor_seconds();
    partition.partition({outlines}, context);
    best = std::min(best, 1000 * (processor_seconds() - start));
  }
  return best;
}

}  // namespace

std::string report_scaling(int repeats) {
  const auto plugin = Settings(Config().set("partition.use=ratio-split")).create<Partition>();
  std::string table =
      "## Polygon decomposition\n\n"
      "`ratio-split` on one outline, in ms of processor time. Ten times the edges should take at "
      "most 20 times as long.\n\n"
      "| Outline | 1,000 edges | 10,000 edges | Growth | 100,000 edges | Growth |\n"
      "|---|--:|--:|--:|--:|--:|\n";
  for (const auto& [name, make] :
       {std::pair("Rough cave", &cave), std::pair("Corridor with rooms", &hotel),
        std::pair("Hall with pillars", &hall)}) {
    const auto time = [&, shape = make](int edges) {
      return best_ms(*plugin.object, outline_of(shape(edges)), repeats);
    };
    const double small = time(1000);
    const double medium = time(10'000);
    const double large = time(100'000);
    table += fmt::format("| {} | {:.2f} | {:.1f} | {:.1f}× | {:.0f} | {:.1f}× |\n", name, small,
                         medium, medium / small, large, large / medium);
  }
  return table;
}

}  // namespace navkiln::bench
