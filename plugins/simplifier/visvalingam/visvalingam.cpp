#include <navkiln/stages/simplifier.hpp>
#include <queue>

#include "simplifier/douglas-peucker/chord_limits.hpp"

namespace navkiln {
namespace {

using chains::Chain;
using chains::ChordLimits;

// Starts with every point, and takes away the one whose triangle with its neighbours is smallest.
// Area alone would let a long wall drift, so a point also stays if the chord would break the
// limits.
void remove_smallest_triangles(const Chain& chain, const ChordLimits& limits, double max_area,
                               Memory* memory) {
  struct Neighbours {
    std::size_t before = 0;
    std::size_t after = 0;
  };
  Array<Neighbours> links(chain.points.size(), memory);
  const auto area_at = [&](std::size_t point) {
    const auto [before, after] = links[point];
    return std::abs(turn(chain.points[before], chain.points[point], chain.points[after])) / 2;
  };
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, Array<Entry>, std::greater<>> smallest_first(memory);
  const auto offer = [&](std::size_t point) {
    if (point != 0 && point != chain.last()) smallest_first.emplace(area_at(point), point);
  };

  for (std::size_t point = 1; point < chain.last(); ++point) {
    links[point] = {point - 1, point + 1};
    chain.keep[point] = 1;
    offer(point);
  }
  while (!smallest_first.empty() && smallest_first.top().first <= max_area) {
    const auto [area, point] = smallest_first.top();
    smallest_first.pop();
    const auto [before, after] = links[point];
    if (chain.keep[point] == 0 || area != area_at(point)) continue;  // an outdated entry
    if (!limits.allow_chord(chain.part(before, after))) continue;
    chain.keep[point] = 0;
    links[before].after = after;
    links[after].before = before;
    offer(before);
    offer(after);
  }
}

class Visvalingam final : public Simplifier {
 public:
  static PluginInfo describe() {
    std::vector<Parameter> parameters = ChordLimits::schema();
    parameters.push_back({.name = "max_area",
                          .default_value = 32.0,
                          .min = 0,
                          .unit = "square cells",
                          .help = "A point stays if its triangle with its neighbours is larger"});
    return {
        .name = "visvalingam",
        .summary = "Takes away the point with the smallest triangle, again and again",
        .citation =
            "Visvalingam and Whyatt, Line Generalisation by Repeated Elimination of Points, 1993",
        .parameters = parameters};
  }

  explicit Visvalingam(const Parameters& parameters)
      : limits_(parameters), max_area_(parameters.number("max_area")) {}

  Outlines simplify(const SimplifyRequest& request, Context& context) const override {
    const ChordLimits limits = limits_.on(request);
    const auto choose = [&](const Chain& chain) {
      if (chain.kind == chains::ChainKind::region_border) return;
      remove_smallest_triangles(chain, limits, max_area_, context.scratch());
    };
    return chains::simplify_chains(request, choose, context.scratch());
  }

 private:
  ChordLimits limits_;
  double max_area_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Visvalingam)
