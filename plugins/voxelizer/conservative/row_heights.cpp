#include "row_heights.hpp"

#include <algorithm>
#include <limits>
#include <navkiln/compiler.hpp>

#include "voxelizer/clipping/fragments.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voxelizer/conservative/row_heights.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace navkiln::conservative::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// One edge of each profile, from left to right.
struct Edges {
  Profiles::Values x0, x1, y0, y1, slope;
};
using Rings = std::array<Edges, Profiles::points>;

// Each lane takes a profile.
void find_edges(const Profiles& profiles, Rings& rings) {
  const hn::CappedTag<float, row_padding> floats;
  for (std::size_t i = 0, before = rings.size() - 1; i < rings.size(); before = i++) {
    for (std::size_t at = 0; at < profiles.size; at += hn::Lanes(floats)) {
      const auto load = [&](const Profiles::Values& values)
                            HWY_ATTR { return hn::LoadU(floats, &values[at]); };
      const auto rightward = hn::Le(load(profiles.x[before]), load(profiles.x[i]));
      const auto x0 = hn::Min(load(profiles.x[before]), load(profiles.x[i]));
      const auto x1 = hn::Max(load(profiles.x[before]), load(profiles.x[i]));
      const auto y0 = hn::IfThenElse(rightward, load(profiles.y[before]), load(profiles.y[i]));
      const auto y1 = hn::IfThenElse(rightward, load(profiles.y[i]), load(profiles.y[before]));
      const auto slope =
          hn::IfThenElseZero(hn::Lt(x0, x1), hn::Div(hn::Sub(y1, y0), hn::Sub(x1, x0)));
      hn::StoreU(x0, floats, &rings[i].x0[at]);
      hn::StoreU(x1, floats, &rings[i].x1[at]);
      hn::StoreU(y0, floats, &rings[i].y0[at]);
      hn::StoreU(y1, floats, &rings[i].y1[at]);
      hn::StoreU(slope, floats, &rings[i].slope[at]);
    }
  }
}

// A convex ring is lowest and highest on its edges, so each lane cuts every edge to its own cell.
template <std::size_t Lanes>
HWY_INLINE void find_heights(const Rings& rings, std::size_t at, int first_cell, int count,
                             std::int32_t* bottoms, std::int32_t* tops) {
  const hn::CappedTag<float, Lanes> floats;
  const hn::RebindToSigned<decltype(floats)> integers;
  const auto slack = hn::Set(floats, static_cast<float>(voxels::height_slack));
  for (int done = 0; done < count; done += static_cast<int>(hn::Lanes(floats))) {
    const auto left =
        hn::Add(hn::Iota(floats, 0), hn::Set(floats, static_cast<float>(first_cell + done)));
    const auto right = hn::Add(left, hn::Set(floats, 1));
    auto low = hn::Set(floats, 1e9F);
    auto high = hn::Set(floats, -1e9F);
    NAVKILN_UNROLL
    for (const Edges& edges : rings) {
      const auto x0 = hn::Set(floats, edges.x0[at]);
      const auto x1 = hn::Set(floats, edges.x1[at]);
      const auto slope = hn::Set(floats, edges.slope[at]);
      const auto enter = hn::Max(left, x0);
      const auto leave = hn::Min(right, x1);
      const auto at_enter =
          hn::Add(hn::Set(floats, edges.y0[at]), hn::Mul(hn::Sub(enter, x0), slope));
      const auto at_leave =
          hn::Sub(hn::Set(floats, edges.y1[at]), hn::Mul(hn::Sub(x1, leave), slope));
      const auto in_cell = hn::Le(enter, leave);
      low = hn::IfThenElse(in_cell, hn::Min(low, hn::Min(at_enter, at_leave)), low);
      high = hn::IfThenElse(in_cell, hn::Max(high, hn::Max(at_enter, at_leave)), high);
    }
    hn::StoreU(hn::ConvertTo(integers, hn::Floor(hn::Add(low, slack))), integers, bottoms + done);
    hn::StoreU(hn::ConvertTo(integers, hn::Ceil(hn::Sub(high, slack))), integers, tops + done);
  }
}

void row_heights(const Profiles& profiles, std::int32_t* bottoms, std::int32_t* tops) {
  Rings rings;
  find_edges(profiles, rings);
  for (std::size_t at = 0; at < profiles.size; ++at) {
    const int count = profiles.cell_count[at];
    if (count <= row_padding / 2) {
      find_heights<row_padding / 2>(rings, at, profiles.first_cell[at], count, bottoms, tops);
    } else {
      find_heights<row_padding>(rings, at, profiles.first_cell[at], count, bottoms, tops);
    }
    bottoms += count;
    tops += count;
  }
}

}  // namespace navkiln::conservative::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navkiln::conservative {

RowHeights row_heights_for(const std::string& instruction_set) {
  struct Kernel {
    const char* name;
    std::int64_t target;
    RowHeights function;
  };
  const std::array<Kernel, 5> best_first{{
      {"avx512", HWY_AVX3, HWY_CHOOSE_AVX3(row_heights)},
      {"avx2", HWY_AVX2, HWY_CHOOSE_AVX2(row_heights)},
      {"sse4", HWY_SSE4, HWY_CHOOSE_SSE4(row_heights)},
      {"neon", HWY_NEON, HWY_CHOOSE_NEON(row_heights)},
      {"portable", HWY_STATIC_TARGET, &HWY_STATIC_DISPATCH(row_heights)},
  }};
  const std::int64_t supported = HWY_SUPPORTED_TARGETS | HWY_STATIC_TARGET;
  for (const Kernel& kernel : best_first) {
    const bool wanted = instruction_set == "auto" || instruction_set == kernel.name;
    if (wanted && kernel.function != nullptr && (supported & kernel.target) != 0) {
      return kernel.function;
    }
  }
  return nullptr;
}

}  // namespace navkiln::conservative
#endif
