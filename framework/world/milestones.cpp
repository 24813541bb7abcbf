#include "milestones.hpp"

#include <algorithm>
#include <utility>

namespace navkiln {
namespace {

// The stride between milestones grows with the mesh, as the time to prepare for one does.
constexpr std::size_t least_stride = 64;
constexpr std::size_t strides_in_a_mesh = 256;
constexpr std::size_t weight_of_a_shape = 4;  // so 16 links make the least stride
constexpr std::size_t upheaval = 8;           // strides that are lost, or gained by one list

double cost_of(const std::string& area, const Costs& costs) {
  const auto found = costs.find(area);
  return found == costs.end() ? 1 : found->second;
}

}  // namespace

std::size_t terrain_weight(const Edit& edit, const MeshVersion& original, const Costs& costs) {
  if (std::holds_alternative<Link>(edit)) return weight_of_a_shape;
  const auto* mark = std::get_if<Volume>(&edit);
  if (mark == nullptr || mark->area.empty()) return 0;
  const double cost = cost_of(mark->area, costs);
  if (cost == infinity || cost == cost_of("ground", costs)) return 0;

  Bounds box;
  for (const Vec3 corner : mark->outline) {
    box.add(Vec3{corner.x, mark->bottom, corner.z});
    box.add(Vec3{corner.x, mark->top, corner.z});
  }
  Array<PolygonId> covered;
  original.list_polygons(box.grown({mark->radius, 0, mark->radius}), covered);
  return weight_of_a_shape + covered.size();
}

Milestones::Milestones(const NavMesh& original)
    : stride_(std::max(least_stride, original.polygons.size() / strides_in_a_mesh)) {}

bool Milestones::end_list() {
  const bool is_upheaval =
      std::exchange(gained_, 0) >= upheaval * stride_ || in_force_ + upheaval * stride_ <= at_last_;
  if (!is_upheaval && in_force_ < at_last_ + stride_) return false;
  at_last_ = in_force_;
  return true;
}

}  // namespace navkiln
