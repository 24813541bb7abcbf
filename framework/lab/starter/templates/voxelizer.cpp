#include <algorithm>
#include <navkiln/kit/geometry/clipping.hpp>
#include <navkiln/stages/voxelizer.hpp>
#include <tuple>
#include <vector>

namespace {

using namespace navkiln;

// Cuts away what lies outside the cells from `cell` to `cell + 1` along one axis.
void clip(std::vector<Vec3>& shape, double Vec3::* axis, int cell) {
  std::vector<Vec3> spare;
  kit::clip_to_slab(shape, spare, axis, cell, cell + 0.9999);  // a border belongs to one cell only
}

// Unites one column's pieces where they touch. Their order must not matter.
void add_column(std::vector<Span>& pieces, SolidField& field) {
  std::sort(pieces.begin(), pieces.end(), [](Span a, Span b) { return a.bottom < b.bottom; });
  for (auto first = pieces.begin(), last = first; first != pieces.end(); first = last) {
    std::int32_t top = first->top;
    for (; last != pieces.end() && last->bottom <= top; ++last) top = std::max(top, last->top);
    const auto rank = [&](Span piece) {
      return std::tuple(piece.top < top - 1, piece.slope, piece.area);
    };
    const Span face =
        *std::min_element(first, last, [&](Span a, Span b) { return rank(a) < rank(b); });
    field.spans.add({first->bottom, top, face.slope, face.area, 0, face.slope});
  }
  field.first.push_back(field.spans.next_id());
}

class CellByCell final : public Voxelizer {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin", .summary = "Clips each triangle to each cell under it"};
  }

  SolidField voxelize(const VoxelizeRequest& request, Context& context) const override {
    const Tile& tile = request.tile;
    std::vector<std::vector<Span>> columns(tile.column_count());
    for (const auto& [corners, slope, area] : request.triangles) {
      Bounds box;
      for (const Vec3& corner : corners) box.add(corner);
      for (int z = std::max<int>(tile.z, box.low.z); z <= box.high.z && z < tile.z + tile.depth;
           ++z) {
        for (int x = std::max<int>(tile.x, box.low.x); x <= box.high.x && x < tile.x + tile.width;
             ++x) {
          std::vector<Vec3> shape(corners.begin(), corners.end());
          clip(shape, &Vec3::z, z);
          clip(shape, &Vec3::x, x);
          Bounds piece;
          for (const Vec3& point : shape) piece.add(point);
          if (piece.empty()) continue;
          columns[tile.column(x - tile.x, z - tile.z)].push_back(
              {static_cast<int>(std::floor(piece.low.y + 0.004)),  // the slack hides rounding
               static_cast<int>(std::ceil(piece.high.y - 0.004)), slope, area});
        }
      }
    }
    SolidField field(context.scratch());
    field.first.push_back(SpanId(0));
    for (std::vector<Span>& pieces : columns) add_column(pieces, field);
    return field;
  }
};

}  // namespace

NAVKILN_PLUGIN(CellByCell)
