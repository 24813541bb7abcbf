// Sweeps each triangle row by row, and finds the heights of a row's cells in vector lanes.

#include <bit>
#include <navkiln/stages/voxelizer.hpp>
#include <numeric>

#include "rasterizer.hpp"
#include "voxelizer/clipping/fragments.hpp"

namespace navkiln {
namespace {

using conservative::RowHeights;

constexpr std::uint32_t kinds = 16;

// Triangles of one kind take the same branches: by how they face, and by their number of rows.
std::uint32_t kind_of(const GridTriangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  const int rows = static_cast<int>(std::max(std::max(a.z, b.z), c.z)) -
                   static_cast<int>(std::min(std::min(a.z, b.z), c.z));
  return static_cast<std::uint32_t>(triangle.slope < 9000) |
         static_cast<std::uint32_t>(triangle.slope % 18000 == 0) << 1 |
         static_cast<std::uint32_t>(std::min(rows, 3)) << 2;
}

// The triangles' numbers, roughly by the height at which they begin, and then by kind.
Array<std::uint32_t> lowest_first(std::span<const GridTriangle> triangles, Memory* memory) {
  if (triangles.empty()) return {};
  constexpr std::uint32_t most_bands = 1024;
  Array<std::uint32_t> order(triangles.size(), memory);
  Array<std::int32_t> bases(triangles.size(), memory);
  Array<std::uint32_t> keys(triangles.size(), memory);
  std::int32_t low = open_sky;
  std::int32_t high = -open_sky;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const auto& [a, b, c] = triangles[i].corners;
    bases[i] = voxels::round_down(std::min(std::min(a.y, b.y), c.y) + voxels::height_slack);
    keys[i] = kind_of(triangles[i]);
    low = std::min(low, bases[i]);
    high = std::max(high, bases[i]);
  }
  const auto shift = std::bit_width(static_cast<std::uint32_t>(high - low) / most_bands);
  const auto band_of = [&](std::int32_t base) {
    return static_cast<std::uint32_t>(base - low) >> shift;
  };
  Array<std::uint32_t> next((std::size_t{band_of(high)} + 1) * kinds, memory);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] += band_of(bases[i]) * kinds;
    ++next[keys[i]];
  }
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
  for (std::uint32_t i = 0; i < keys.size(); ++i) order[next[keys[i]]++] = i;
  return order;
}

class Conservative final : public Voxelizer {
 public:
  static PluginInfo describe() {
    return {.name = "conservative",
            .summary =
                "Makes every cell solid that a triangle touches, a row at a time in vector lanes",
            .citation = "Mononen, Recast, 2009",
            .parameters = {{.name = "instruction_set",
                            .default_value = std::string("auto"),
                            .choices = {"auto", "avx512", "avx2", "sse4", "neon", "portable"},
                            .help = "The vector instructions to use. All give the same mesh"}}};
  }

  explicit Conservative(const Parameters& parameters)
      : row_heights_(conservative::row_heights_for(parameters.text("instruction_set"))) {
    if (row_heights_ == nullptr) {
      throw Error("voxelizer.conservative.instruction_set: this processor has no " +
                      parameters.text("instruction_set"),
                  "use \"auto\", which gives the same mesh");
    }
  }

  SolidField voxelize(const VoxelizeRequest& request, Context& context) const override {
    const Array<std::uint32_t> order = lowest_first(request.triangles, context.scratch());
    return conservative::rasterize(request, order, row_heights_, context.scratch());
  }

 private:
  RowHeights row_heights_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Conservative)
