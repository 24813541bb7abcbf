// Holds the tuned loops over spans and floors to plain ones, on random fields.

#include <gtest/gtest.h>

#include <algorithm>
#include <tuple>

#include "open_field_builder.hpp"
#include "pipeline.hpp"
#include "random.hpp"
#include "support/plugins.hpp"
#include "support/seed.hpp"
#include "voxelizer/clipping/fragments.hpp"

namespace navkiln::test {
namespace {

using voxels::Fragment;
using Column = std::vector<Fragment>;

constexpr Tile tile{.width = 24, .depth = 12, .halo = 3};
constexpr GridAgent agent{.radius = 2, .height = 8, .climb = 1, .slope = 4500};

// Many are like the one before, as in a level.
std::vector<Column> random_columns(levels::Random& random) {
  std::vector<Column> columns(tile.column_count());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (i > 0 && random.chance(0.8)) {
      columns[i] = columns[i >= tile.width && random.chance(0.3) ? i - tile.width : i - 1];
      continue;
    }
    for (auto count = random.below(12); count > 0; --count) {
      const auto bottom = static_cast<std::int32_t>(random.below(40)) - 10;
      const GridTriangle face{.slope = static_cast<Slope>(3000 * random.below(4)),
                              .area = static_cast<Area>(random.below(3))};
      columns[i].push_back({bottom, bottom + static_cast<std::int32_t>(random.below(4)),
                            voxels::face_of(face) | static_cast<std::uint32_t>(random.below(16))});
    }
  }
  // A steep sliver just above a floor, which few random columns hold.
  columns.back() = {{0, 2, voxels::face_of({.slope = 0})},
                    {3, 3, voxels::face_of({.slope = 9000})}};
  return columns;
}

SolidField field_of(const std::vector<Column>& columns) {
  voxels::Fragments fragments(tile, std::pmr::get_default_resource());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    for (const Fragment& fragment : columns[i])
      fragments.add_row(i, 1, [&](int) { return fragment; });
  }
  return fragments.to_spans();
}

using SpanValues = std::array<std::uint32_t, 7>;

SpanValues values_of(const Span& span) {
  return {static_cast<std::uint32_t>(span.bottom),
          static_cast<std::uint32_t>(span.top),
          span.slope,
          static_cast<std::uint32_t>(span.area),
          span.covered_corners,
          span.tread_slope,
          span.tread_depth};
}

// The fragments hang together, and are in the order of their bottoms.
Span plain_span(const Column& pile, std::int32_t top) {
  const auto best = [&](std::int32_t reach) {
    const auto rank = [&](const Fragment& one) {
      return std::tuple(top - one.top > reach, one.face >> 16, -one.top, one.face);
    };
    return *std::min_element(pile.begin(), pile.end(), [&](const Fragment& a, const Fragment& b) {
      return rank(a) < rank(b);
    });
  };
  const Fragment face = best(1);
  const Fragment tread = best(open_sky);
  Span span{pile.front().bottom,
            top,
            static_cast<Slope>(face.face >> 16),
            static_cast<Area>(~face.face >> 8),
            0,
            static_cast<Slope>(tread.face >> 16),
            static_cast<std::uint16_t>(top - tread.top)};
  for (const Fragment& one : pile) {
    if (one.top >= top - 1 && one.face >> 16 == span.slope) span.covered_corners |= one.face & 15;
  }
  return span;
}

std::vector<SpanValues> plain_spans(Column column) {
  std::sort(column.begin(), column.end(),
            [](const Fragment& a, const Fragment& b) { return a.bottom < b.bottom; });
  std::vector<SpanValues> spans;
  for (auto first = column.begin(); first != column.end();) {
    std::int32_t top = first->top;
    auto end = first;
    for (; end != column.end() && end->bottom <= top; ++end) top = std::max(top, end->top);
    spans.push_back(values_of(plain_span({first, end}, top)));
    first = end;
  }
  return spans;
}

class Kernels : public testing::TestWithParam<int> {
 protected:
  SpanAreas after(const std::string& filter) {
    SpanAreas areas = by_slope_;
    load_plugin<Filter>(filter).object->filter(request_, areas, context_);
    EXPECT_NE(areas, by_slope_);
    return areas;
  }

  levels::Random random_{test::seed_from(static_cast<std::uint64_t>(GetParam()))};
  std::vector<Column> columns_ = random_columns(random_);
  SolidField solids_ = field_of(columns_);
  Scene scene_;
  StageContext context_;
  FilterRequest request_{tile, agent, solids_, scene_};
  SpanAreas by_slope_ = areas_by_slope(request_, context_.scratch());
};

TEST_P(Kernels, FragmentsUnitedAsTheyComeGiveTheSpansOfSortedOnes) {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    std::vector<SpanValues> spans;
    for (const Span& span : solids_.spans[solids_.column(column)]) spans.push_back(values_of(span));
    ASSERT_EQ(spans, plain_spans(columns_[column])) << "column " << column;
  }
}

TEST_P(Kernels, StepsAndHeadroomAgreeWithAWalkUpEachColumn) {
  const SpanAreas stepped = after("steps");
  const SpanAreas roomy = after("headroom");
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const IdRange<SpanId> column = solids_.column(index);
    std::int32_t footing = -open_sky;
    for (const SpanId id : column) {
      const Span& span = solids_.spans[id];
      if (span.tread_slope <= agent.slope) footing = span.top - span.tread_depth;
      if (span.slope <= agent.slope) footing = span.top;
      ASSERT_EQ(stepped[id], span.top - footing <= agent.climb ? span.area : Area::blocked);
      const bool has_room = solids_.ceiling(id, column) - span.top >= agent.height;
      ASSERT_EQ(roomy[id], has_room ? by_slope_[id] : Area::blocked);
    }
  }
}

TEST_P(Kernels, EachFloorIsLinkedToTheOneWithinClimbAndHeadroom) {
  const OpenField field = build_open_field(request_, after("headroom"), context_.scratch());
  for (const FloorId floor : field.floors()) {
    for (const Side side : all_sides) {
      const int x = field.cell[floor].x + side_dx[side];
      const int z = field.cell[floor].z + side_dz[side];
      if (!tile.holds(x, z)) continue;
      FloorId expected = no_floor;
      for (const FloorId other : field.column(tile.column(x, z))) {
        const auto [low, high] = std::minmax(field.height[floor], field.height[other]);
        const std::int32_t ceiling = std::min(field.ceiling[floor], field.ceiling[other]);
        if (high - low <= agent.climb && ceiling - high >= agent.height) expected = other;
      }
      ASSERT_EQ(field.neighbours[floor][side], expected) << "floor " << floor.value;
    }
  }
}

TEST_P(Kernels, NoWalkRoundACornerEndsOnAnotherStorey) {
  // Storeys four steps apart, at random heights, wind round many corners.
  std::vector<Column> columns(tile.column_count());
  for (Column& column : columns) {
    for (auto top = static_cast<std::int32_t>(random_.below(4)); top < 12; top += 4)
      column.push_back({top, top, voxels::face_of({})});
  }
  const SolidField solids = field_of(columns);
  const GridAgent small{.radius = 2, .height = 2, .climb = 1, .slope = 4500};
  const FilterRequest request{tile, small, solids, scene_};
  const OpenField field =
      build_open_field(request, areas_by_slope(request, context_.scratch()), context_.scratch());

  std::size_t blocked = 0;
  for (const FloorId floor : field.floors()) {
    blocked += field.walkable(floor) ? 0 : 1;
    for (const Side first : all_sides) {
      for (const Side second : {next_side(first), previous_side(first)}) {
        FloorId end = floor;
        for (const Side side : {first, second, opposite_side(first), opposite_side(second)})
          end = field.neighbours[end][side];
        ASSERT_TRUE(end == floor || end == no_floor) << "floor " << floor.value;
      }
    }
  }
  EXPECT_GT(blocked, 0);
  EXPECT_LT(blocked, field.size() / 2);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Kernels, testing::Range(1, 6));

}  // namespace
}  // namespace navkiln::test
