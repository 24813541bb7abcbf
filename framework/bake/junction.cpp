#include "junction.hpp"

#include <algorithm>
#include <navkiln/kit/portable_math.hpp>
#include <numbers>
#include <tuple>

namespace navkiln {
namespace {

constexpr double coplanar = 0.01;  // radians
constexpr double half_turn = std::numbers::pi;

}  // namespace

void Junction::cross(FaceId face, VertexId from, VertexId to) {
  partners_.clear();
  continuations_.clear();
  mesh_.find_wings(from, to, wings_);
  if (wings_.size() < 2) return;
  if (wings_.size() == 2) {
    if (wings_[0].forward != wings_[1].forward) {
      partners_.push_back(wings_[wings_[0].face == face ? 1 : 0].face);
    }
    return;
  }

  measure_angles(from, to);
  const Spoke own = *std::ranges::find(spokes_, face, [](const Spoke& s) { return s.wing.face; });
  for (const Spoke& other : spokes_) {
    if (std::abs(wedge(own, other) - half_turn) < coplanar)
      continuations_.push_back(other.wing.face);
  }
  // As with brackets, the innermost pairs go first.
  while (partners_.empty() && pair_narrowest(face)) {
    std::erase_if(spokes_, [](const Spoke& spoke) { return spoke.paired; });
  }
}

// The angle between the backs of two faces, or infinity if they are wound against each other. Faces
// that lie on each other bound a gap of no width, not a solid of no thickness.
double Junction::wedge(const Spoke& a, const Spoke& b) {
  if (a.wing.forward == b.wing.forward) return infinity;
  double angle = a.wing.forward ? a.angle - b.angle : b.angle - a.angle;
  while (angle < coplanar) angle += 2 * half_turn;
  return angle;
}

// The axis depends only on where the edge is, so all its faces find the same pairs.
void Junction::measure_angles(VertexId from, VertexId to) {
  Vec3 start = mesh_.point(from);
  Vec3 end = mesh_.point(to);
  const bool reversed = std::tie(end.x, end.y, end.z) < std::tie(start.x, start.y, start.z);
  if (reversed) std::swap(start, end);
  const Vec3 axis = (end - start) * (1 / distance(start, end));
  const Vec3 u = navkiln::cross(axis, std::abs(axis.y) < 0.5 ? Vec3{0, 1, 0} : Vec3{1, 0, 0});
  const Vec3 v = navkiln::cross(axis, u);
  spokes_.clear();
  for (Wing wing : wings_) {
    const Vec3 out = mesh_.point(wing.apex) - start;
    wing.forward = wing.forward != reversed;
    spokes_.push_back({wing, kit::atan2(dot(out, v), dot(out, u))});
  }
}

// Pairs the spokes that are each other's nearest. False if there are none.
bool Junction::pair_narrowest(FaceId face) {
  for (Spoke& spoke : spokes_) {
    spoke.nearest = infinity;
    for (const Spoke& other : spokes_) spoke.nearest = std::min(spoke.nearest, wedge(spoke, other));
  }
  bool any = false;
  for (Spoke& spoke : spokes_) {
    for (const Spoke& other : spokes_) {
      if (wedge(spoke, other) >= std::min(spoke.nearest, other.nearest) + coplanar) continue;
      spoke.paired = any = true;
      if (spoke.wing.face == face) partners_.push_back(other.wing.face);
    }
  }
  return any;
}

}  // namespace navkiln
