#include <navkiln/stages/simplifier.hpp>

#include "chord_limits.hpp"

namespace navkiln {
namespace {

using chains::Chain;
using chains::ChordLimits;

void add_worst_points(const Chain& whole, const ChordLimits& limits, Memory* memory) {
  for (Array<Chain> open(1, whole, memory); !open.empty();) {
    const Chain chain = open.back();
    open.pop_back();
    const std::size_t split = limits.split_point(chain);
    if (split == 0) continue;
    chain.keep[split] = 1;
    open.insert(open.end(), {chain.part(0, split), chain.part(split, chain.last())});
  }
}

// A point that was the farthest from an early chord is often needless once the later ones are in.
void drop_needless_points(const Chain& chain, const ChordLimits& limits) {
  std::size_t before = 0;
  for (std::size_t point = chain.next_kept(0); point < chain.last();) {
    const std::size_t after = chain.next_kept(point);
    if (limits.allow_chord(chain.part(before, after))) {
      chain.keep[point] = 0;
    } else {
      before = point;
    }
    point = after;
  }
}

class DouglasPeucker final : public Simplifier {
 public:
  static PluginInfo describe() {
    return {.name = "douglas-peucker",
            .summary =
                "Starts from a chord, and adds the farthest point until all are within tolerance",
            .citation =
                "Douglas and Peucker, Algorithms for the Reduction of the Number of Points "
                "Required to Represent a Digitized Line or its Caricature, 1973",
            .parameters = ChordLimits::schema()};
  }

  explicit DouglasPeucker(const Parameters& parameters) : limits_(parameters) {}

  Outlines simplify(const SimplifyRequest& request, Context& context) const override {
    const ChordLimits limits = limits_.on(request);
    const auto choose = [&](const Chain& chain) {
      add_worst_points(chain, limits, context.scratch());
      drop_needless_points(chain, limits);
    };
    return chains::simplify_chains(request, choose, context.scratch());
  }

 private:
  ChordLimits limits_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::DouglasPeucker)
