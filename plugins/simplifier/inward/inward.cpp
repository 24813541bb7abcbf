#include <navkiln/stages/simplifier.hpp>
#include <vector>

#include "simplifier/douglas-peucker/chord_limits.hpp"

namespace navkiln {
namespace {

using chains::Chain;
using chains::ChordLimits;

// The farthest point that a chord from the chain's start may reach. It has to pass on the walkable
// side of all points between, so only a point that is leftmost so far can be its end.
std::size_t longest_chord(const Chain& chain, const ChordLimits& limits) {
  const Vec3 start = chain.points.front();
  std::size_t end = 1;
  for (std::size_t point = 2; point <= chain.last(); ++point) {
    const double to_the_left = turn(start, chain.points[end], chain.points[point]);
    if (to_the_left >= 0) {
      if (!limits.allow_chord(chain.part(0, point))) break;
      end = point;
    } else if (-to_the_left > limits.max_error * ground_distance(start, chain.points[end])) {
      break;  // any later chord would leave this point too far behind
    }
  }
  return end;
}

// Stretches each edge as far as it will go, like a string pulled along the inside of the wall.
class Inward final : public Simplifier {
 public:
  static PluginInfo describe() {
    std::vector<Parameter> parameters = ChordLimits::schema();
    std::erase_if(parameters, [](const Parameter& each) { return each.name == "max_outward"; });
    return {
        .name = "inward",
        .summary = "Only ever moves a wall away from the obstacle",
        .citation = "Sklansky and Gonzalez, Fast Polygonal Approximation of Digitized Curves, 1980",
        .parameters = parameters};
  }

  explicit Inward(const Parameters& parameters) : limits_(parameters) {}

  Outlines simplify(const SimplifyRequest& request, Context& context) const override {
    const ChordLimits limits = limits_.on(request);
    const auto choose = [&](Chain chain) {
      while (!limits.allow_chord(chain)) {
        const std::size_t end = longest_chord(chain, limits);
        chain.keep[end] = 1;
        if (end == chain.last()) break;
        chain = chain.part(end, chain.last());
      }
    };
    return chains::simplify_chains(request, choose, context.scratch());
  }

 private:
  ChordLimits limits_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Inward)
