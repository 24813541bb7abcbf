// After Eberly, "Triangulation by Ear Clipping": holes are joined from right to left, each from its
// rightmost corner and rightward, so that no slit can cross a hole that is not yet joined.
#include "holes.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace navkiln::models {
namespace {

Vec3 normal_of(const Ring& ring) {
  Vec3 normal;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    normal = normal + cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  }
  return normal;
}

class Plane {
 public:
  explicit Plane(const Ring& outline) : normal_(normal_of(outline)) {}

  [[nodiscard]] bool winds_as_outline(const Ring& ring) const {
    return dot(normal_of(ring), normal_) > 0;
  }

  // Along an axis that does not stand upright on the face. Ties are broken, or a slit could run
  // along its own hole's edge.
  [[nodiscard]] std::array<double, 3> rightward(Vec3 point) const {
    if (std::abs(normal_.x) > std::abs(normal_.z)) std::swap(point.x, point.z);
    return {point.x, point.z, point.y};
  }

  // Whether a slit from `point` reaches that corner of the ring from the inside, and crosses no
  // edge.
  [[nodiscard]] bool reaches(Vec3 point, const Ring& ring, std::size_t corner) const {
    const Vec3 end = ring[corner];
    const Vec3 before = ring[(corner + ring.size() - 1) % ring.size()];
    const Vec3 after = ring[(corner + 1) % ring.size()];
    const bool inside_one = side(before, end, point) >= 0;
    const bool inside_other = side(end, after, point) >= 0;
    const bool is_convex = side(before, end, after) > 0;
    if (is_convex ? !inside_one || !inside_other : !inside_one && !inside_other) return false;
    Vec3 from = ring.back();
    for (const Vec3 to : ring) {
      if (parts(point, end, from, to) && parts(from, to, point, end)) return false;
      from = to;
    }
    return true;
  }

 private:
  [[nodiscard]] double side(Vec3 a, Vec3 b, Vec3 c) const {
    return dot(cross(b - a, c - a), normal_);
  }

  // Whether the line through `a` and `b` has the other two on opposite sides.
  [[nodiscard]] bool parts(Vec3 a, Vec3 b, Vec3 one, Vec3 other) const {
    return side(a, b, one) * side(a, b, other) < 0;
  }

  Vec3 normal_;
};

void drop_repeats(Ring& ring) {
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
}

}  // namespace

std::optional<Ring> join_holes(Ring outline, std::vector<Ring> holes) {
  drop_repeats(outline);
  std::ranges::for_each(holes, drop_repeats);
  std::erase_if(holes, [](const Ring& hole) { return hole.size() < 3; });
  const Plane plane(outline);
  const auto rightward = [&](Vec3 point) { return plane.rightward(point); };
  for (Ring& hole : holes) {
    if (plane.winds_as_outline(hole)) std::ranges::reverse(hole);
    std::ranges::rotate(hole, std::ranges::max_element(hole, {}, rightward));
  }
  std::ranges::sort(holes, std::greater(), [&](const Ring& hole) { return rightward(hole[0]); });

  for (Ring& hole : holes) {
    const Vec3 start = hole.front();
    std::vector<std::size_t> corners(outline.size());
    std::iota(corners.begin(), corners.end(), 0);
    std::erase_if(corners, [&](std::size_t i) { return rightward(outline[i]) < rightward(start); });
    std::ranges::sort(corners, {}, [&](std::size_t i) { return distance(outline[i], start); });
    const auto end = std::ranges::find_if(
        corners, [&](std::size_t i) { return plane.reaches(start, outline, i); });
    if (end == corners.end()) return std::nullopt;
    hole.insert(hole.end(), {start, outline[*end]});
    outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(*end) + 1, hole.begin(),
                   hole.end());
    drop_repeats(outline);
  }
  return outline;
}

}  // namespace navkiln::models
