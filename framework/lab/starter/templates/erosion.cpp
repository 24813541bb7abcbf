#include <algorithm>
#include <navkiln/stages/erosion.hpp>

namespace {

using namespace navkiln;

// Whether one of the eight cells round a floor is out of reach.
bool is_on_the_rim(const OpenField& field, FloorId floor) {
  return std::any_of(all_sides.begin(), all_sides.end(), [&](Side side) {
    return field.neighbours[field.neighbours[floor][side]][next_side(side)] == no_floor;
  });
}

class Peel final : public Erosion {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin", .summary = "Peels off the rim, once for each cell of the radius"};
  }

  void erode(const ErodeRequest& request, OpenField& field, Context& context) const override {
    Array<FloorId> rim(context.scratch());
    for (int peeled = 0; peeled < request.agent.radius; ++peeled) {
      rim.clear();
      for (const FloorId floor : field.floors()) {
        if (field.walkable(floor) && is_on_the_rim(field, floor)) rim.push_back(floor);
      }
      for (const FloorId floor : rim) field.block(floor);
    }
  }
};

}  // namespace

NAVKILN_PLUGIN(Peel)
