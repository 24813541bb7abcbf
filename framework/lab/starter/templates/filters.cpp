#include <navkiln/stages/filter.hpp>

namespace {

using namespace navkiln;

class Flooded final : public Filter {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin",
            .summary = "Removes the floors that lie under water",
            .parameters = {{.name = "water",
                            .default_value = -1.0,
                            .unit = "level units",
                            .help = "The height of the water's surface"}}};
  }

  explicit Flooded(const Parameters& parameters) : water_(parameters.number("water")) {}

  void filter(const FilterRequest& request, SpanAreas& areas, Context& /*context*/) const override {
    // Spans count their heights in the grid's steps.
    const double surface = request.tile.from_world({0, water_, 0}).y;
    for (const SpanId span : request.field.spans.ids()) {
      if (request.field.spans[span].top < surface) areas[span] = Area::blocked;
    }
  }

 private:
  double water_;
};

}  // namespace

NAVKILN_PLUGIN(Flooded)
