#include <navkiln/stages/filter.hpp>

#include <navkiln/kit/column_cursor.hpp>

namespace navkiln {
namespace {

constexpr Slope upright = 9000;

// The footing is the nearest top or tread at or below the span that is not steep.
void step_onto(SpanId id, const SolidField& field, const GridAgent& agent,
               kit::ColumnCursor& cursor, SpanAreas& areas) {
  const Span& span = field.spans[id];
  for (SpanId lower = id;; --lower.value) {
    const Span& under = field.spans[lower];
    const std::int32_t rise = span.top - under.top;
    if (rise > agent.climb || rise < 0) return;
    if (lower != id && lower < field.first[cursor.column_of(id)]) return;
    if (under.slope <= agent.slope) {
      areas[id] = areas[lower] == Area::blocked ? Area::blocked : span.area;
      return;
    }
    if (under.tread_slope <= agent.slope) {
      if (rise + under.tread_depth <= agent.climb) areas[id] = span.area;
      return;
    }
    if (lower.value == 0) return;
  }
}

// A top that is too steep to stand on is still stepped over, if it is within climb of a face below
// it that is not: a kerb's bevel, a pebble, the nose of a stair. It keeps its own area type.
class Steps final : public Filter {
 public:
  static PluginInfo describe() {
    return {.name = "steps",
            .summary = "Lets the agent onto low obstacles, however steep",
            .citation = "Mononen, Recast, 2009"};
  }

  void filter(const FilterRequest& request, SpanAreas& areas, Context& /*context*/) const override {
    const SolidField& field = request.field;
    const GridAgent agent = request.voxel_agent();
    kit::ColumnCursor cursor(field);
    for (const SpanId id : field.spans.ids()) {
      const Span& span = field.spans[id];
      if (span.slope <= agent.slope) continue;
      // Only triangles tell a rib or a gutter from a cliff.
      if (request.exact_walls && span.slope < upright) {
        areas[id] = span.area;
      } else {
        step_onto(id, field, agent, cursor, areas);
      }
    }
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Steps)
