#include "steps.hpp"

#include "drawings.hpp"

namespace navkiln::viewer {
namespace {

// As near to `focus` as it can be with no part wasted outside the level.
Bounds window_on(const Bounds& level, Vec3 focus, double side) {
  const auto start = [&](double middle, double low, double high) {
    return std::max(low, std::min(middle - side / 2, high - side));
  };
  const Vec3 low{start(focus.x, level.low.x, level.high.x), -infinity,
                 start(focus.z, level.low.z, level.high.z)};
  return {low, {low.x + side, infinity, low.z + side}};
}

}  // namespace

Steps sketch_steps(const Subject& subject, const Outcome& outcome, Vec3 focus) {
  if (!outcome.source) throw Error("a finished mesh has no stages", "view the level instead");
  const double side = window_cells * outcome.prepared.cell;
  const Vec3 size = outcome.bounds.size();
  Steps steps{.whole = std::max(size.x, size.z) <= side};

  BakeOptions options = subject.options;
  options.sketches.window = window_on(outcome.bounds, focus, side);
  options.sketches.receive = [&](const Agent& agent, const Sketch& sketch) {
    if (agent.name != subject.agent) return;
    steps.names.push_back(sketch.step);
    steps.packets.push_back(draw_sketch(sketch, outcome.origin));
  };
  try {
    bake_scene(*outcome.source, outcome.config, options);
  } catch (const Error&) {
    if (steps.names.empty()) throw;  // otherwise they show why it failed
  }
  return steps;
}

}  // namespace navkiln::viewer
