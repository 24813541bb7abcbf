#include "beyond.hpp"

#include <navkiln/kit/geometry/bounds.hpp>

#include "small_ring.hpp"

namespace navkiln::walls {
namespace {

// The stretch of X that a triangle spans between two values of Z. It has no branch, which would be
// mispredicted.
Stretch span_between(const std::array<Vec3, 3>& triangle, Stretch slab) {
  Stretch span{infinity, -infinity};
  for (std::size_t i = 0, before = 2; i < 3; before = i++) {
    const Vec3 from = triangle[before];
    const Vec3 run = triangle[i] - from;
    const double per_z = 1 / (run.z + 1e-100);
    const double one = (slab.first - from.z) * per_z;
    const double other = (slab.last - from.z) * per_z;
    const double enters = std::max(std::min(one, other), 0.0);
    const double leaves = std::min(std::max(one, other), 1.0);
    const double out_of_it = enters <= leaves ? 0 : infinity;
    const double first = from.x + run.x * enters;
    const double last = from.x + run.x * leaves;
    span = {std::min(span.first, std::min(first, last) + out_of_it),
            std::max(span.last, std::max(first, last) - out_of_it)};
  }
  return span;
}

}  // namespace

Stretch Beyond::span_in(Stretch out, Stretch up) const {
  if (std::max({out.first - bounds.high.z, bounds.low.z - out.last, up.first - bounds.high.y,
                bounds.low.y - up.last}) >= 0) {
    return {};
  }
  if (bounds.low.y >= up.first && bounds.high.y <= up.last) return span_between(corners, out);
  Stretch span{infinity, -infinity};
  const SmallRing ring = part_between(corners, up.first, up.last);
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const Stretch part = span_between({ring[0], ring[i - 1], ring[i]}, out);
    span = {std::min(span.first, part.first), std::max(span.last, part.last)};
  }
  return span;
}

EdgeFrame::EdgeFrame(const StepOff& step)
    : origin_(step.from),
      per_cell_((step.to - step.from) * (1 / ground_distance(step.from, step.to))),
      way_(step.way),
      per_area_(1 / kit::cross(kit::on_ground(per_cell_), way_)) {}

Beyond EdgeFrame::operator()(const Face& face, const Body& body) const {
  const bool is_tread = face.lie == Lie::tread;
  const double fall = -kit::dot(face.gradient, way_);
  const auto place = [&](Vec3 point) {
    const kit::Vec2 offset = kit::on_ground(point - origin_);
    const double x = kit::cross(offset, way_) * per_area_;
    const double z = kit::cross(kit::on_ground(per_cell_), offset) * per_area_;
    return Vec3{x, point.y - origin_.y - x * per_cell_.y, z};
  };
  std::array corners{place(face.corners[0]), place(face.corners[1]), place(face.corners[2])};
  const double tilt = is_tread ? fall : 0;
  const double start = std::max(0.0, std::min({corners[0].z, corners[1].z, corners[2].z}));
  for (Vec3& corner : corners) corner.y += (corner.z - start) * tilt;
  return {corners, kit::bounds_of(corners), std::max(0.0, start * tilt), is_tread,
          is_tread || fall <= body.gradient};
}

std::span<const std::uint32_t> EdgeFrame::faces_in(Stretch along, Stretch out, Stretch up,
                                                   Ground& ground) const {
  const Vec3 first = origin_ + per_cell_ * along.first;
  const Vec3 last = origin_ + per_cell_ * along.last;
  const Vec3 way{way_.x, 0, way_.z};
  Bounds box;
  for (const Vec3 end : {first, last}) {
    box.add(end + way * out.first + Vec3{0, up.first, 0});
    box.add(end + way * out.last + Vec3{0, up.last, 0});
  }
  const Vec3 to_middle = way * (out.last / 2);
  return ground.near(first + to_middle, last + to_middle, out.last / 2, box);
}

}  // namespace navkiln::walls
