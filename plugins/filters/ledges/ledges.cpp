#include <navkiln/stages/filter.hpp>

#include <navkiln/kit/column_cursor.hpp>

namespace navkiln {
namespace {

// Whether an agent that stands on `from`, under `ceiling`, can step into the column, and then
// falls.
inline bool drops_into(const SolidField& field, std::size_t column, const Span& from,
                       std::int32_t ceiling, const GridAgent& agent) {
  for (const Span& span : field.spans[field.column(column)]) {
    const std::int32_t fall = from.top - span.top;
    if (fall > agent.max_rise()) continue;
    if (fall <= agent.climb || fall <= agent.rise_on(from.slope) ||
        fall <= agent.rise_on(span.slope)) {
      return std::min(ceiling, span.bottom) - from.top >= agent.height;
    }
  }
  return ceiling - from.top >= agent.height;
}

// A floor that reaches both corners of a side ends exactly there, and overhangs nothing.
bool is_flush(const Span& span, Side side) {
  const unsigned both = 1U << side | 1U << next_side(side);
  return (span.covered_corners & both) == both;
}

// Voxels reach up to a cell past the floor that they stand for. At a wall that errs on the safe
// side; at a drop it does not, so the cell at the brink goes.
class Ledges final : public Filter {
 public:
  static PluginInfo describe() {
    return {.name = "ledges",
            .summary = "Removes the cells that overhang the brink of a drop",
            .citation = "Mononen, Recast, 2009"};
  }

  void filter(const FilterRequest& request, SpanAreas& areas, Context& /*context*/) const override {
    const SolidField& field = request.field;
    const Tile tile = request.tile;
    const GridAgent agent = request.voxel_agent();
    // The halo's outer ring has no neighbours to compare with, and no say in the core.
    kit::ColumnCursor cursor(field);
    for (int z = 1; z + 1 < tile.depth; ++z) {
      const IdRange<SpanId> row{field.first[tile.column(1, z)],
                                field.first[tile.column(tile.width - 1, z)]};
      for (const SpanId id : row) {
        if (areas[id] == Area::blocked || field.spans[id].covered_corners == 0b1111) continue;
        if (overhangs(request, agent, id, cursor.column_of(id))) areas[id] = Area::blocked;
      }
    }
  }

 private:
  static bool overhangs(const FilterRequest& request, const GridAgent& agent, SpanId id,
                        std::size_t column) {
    const SolidField& field = request.field;
    const Span& span = field.spans[id];
    const std::int32_t ceiling = field.ceiling(id, field.column(column));
    const auto drops_at = [&](Side side, std::size_t beside) {
      return !is_flush(span, side) && drops_into(field, beside, span, ceiling, agent);
    };
    return drops_at(low_x, column - 1) || drops_at(high_x, column + 1) ||
           drops_at(low_z, column - request.tile.width) ||
           drops_at(high_z, column + request.tile.width);
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Ledges)
