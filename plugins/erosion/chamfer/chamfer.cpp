#include <navkiln/stages/erosion.hpp>

#include "border_distance.hpp"

namespace navkiln {
namespace {

// Two sweeps that count 2 for a straight step and 3 for a diagonal one. Its circle is an octagon.
class Chamfer final : public Erosion {
 public:
  static PluginInfo describe() {
    return {
        .name = "chamfer",
        .summary = "Erodes by an octagonal estimate of the distance, with the radius rounded up",
        .citation = "Borgefors, Distance Transformations in Digital Images, 1986"};
  }

  void erode(const ErodeRequest& request, OpenField& field, Context& context) const override {
    const auto distance = chamfer::distance_to_border(field, context.scratch());
    // The distance runs between centres, which lie a cell further apart than the cells do.
    const double least = 2 * (request.agent.radius + 1);
    for (const FloorId floor : field.floors()) {
      if (distance[floor] < least) field.block(floor);
    }
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Chamfer)
