#include "funnel.hpp"

#include <navkiln/stages/smoother.hpp>

namespace navkiln {
namespace {

class FunnelSmoother final : public Smoother {
 public:
  static PluginInfo describe() {
    return {.name = "funnel",
            .summary = "The cheapest path that stays inside the planner's corridor",
            .citation =
                "Lee and Preparata, Euclidean Shortest Paths in the Presence of "
                "Rectilinear Barriers, 1984",
            .capabilities = {Capability::follows_tiles}};
  }

  Array<MeshPoint> smooth(const SmoothRequest& request, Context& context) const override {
    return funnel::points_of(funnel::pull_taut(request, context.scratch()));
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::FunnelSmoother)
