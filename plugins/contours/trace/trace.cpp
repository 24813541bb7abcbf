#include <navkiln/stages/contour_tracer.hpp>

#include "cell_borders.hpp"

namespace navkiln {
namespace {

class Trace final : public ContourTracer {
 public:
  static PluginInfo describe() {
    return {.name = "trace",
            .summary = "Follows the sides of the cells round each region",
            .citation = "Mononen, Recast, 2009"};
  }

  Outlines trace(const ContoursRequest& request, Context& context) const override {
    return contours::trace_cell_borders(request, context.scratch()).outlines;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Trace)
