#include <navkiln/stages/simplifier.hpp>

#include "simplifier/douglas-peucker/chains.hpp"

namespace navkiln {
namespace {

class KeepShape final : public Simplifier {
 public:
  static PluginInfo describe() {
    return {.name = "none",
            .summary = "Keeps the exact shape, and drops only points on straight lines",
            .capabilities = {Capability::keeps_walls}};
  }

  Outlines simplify(const SimplifyRequest& request, Context& context) const override {
    const auto keep_bends = [](const chains::Chain& chain) {
      for (std::size_t point = 1; point < chain.last(); ++point) {
        chain.keep[point] = chain.bends_at(point) ? 1 : 0;
      }
    };
    return chains::simplify_chains(request, keep_bends, context.scratch());
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::KeepShape)
