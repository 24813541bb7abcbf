#include <navkiln/stages/filter.hpp>

#include <navkiln/kit/column_cursor.hpp>

namespace navkiln {
namespace {

class Headroom final : public Filter {
 public:
  static PluginInfo describe() {
    return {.name = "headroom",
            .summary = "Removes floors whose ceiling is lower than the agent",
            .citation = "Mononen, Recast, 2009",
            .capabilities = {Capability::keeps_headroom}};
  }

  void filter(const FilterRequest& request, SpanAreas& areas, Context& /*context*/) const override {
    const SolidField& field = request.field;
    const std::span<const Span> spans = field.spans;
    const std::int32_t height = request.voxel_agent().height;
    kit::ColumnCursor cursor(field);
    for (std::size_t above = 1; above < spans.size(); ++above) {
      const std::int32_t room = spans[above].bottom - spans[above - 1].top;
      if (room <= 0 || room >= height) continue;
      const SpanId span(above - 1);
      if (field.first[cursor.column_of(span) + 1] != span + 1) areas[span] = Area::blocked;
    }
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Headroom)
