#include <navkiln/stages/wall_fitter.hpp>

namespace navkiln {
namespace {

class Cells final : public WallFitter {
 public:
  static PluginInfo describe() {
    return {.name = "cells",
            .summary = "Leaves the walls where erosion put them, on the sides of the cells",
            .citation = "Mononen, Recast, 2009",
            .capabilities = {Capability::keeps_walls}};
  }

  Outlines fit(const WallsRequest& request, Context& context) const override {
    Outlines outlines(context.scratch());
    outlines = request.contours;
    return outlines;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Cells)
