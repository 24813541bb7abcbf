#include "ground.hpp"

#include <algorithm>
#include <numbers>

namespace navkiln::judge {

Ground::Ground(const Scene& scene, const Agent& agent)
    : faces_(scene, agent.slope),
      radius_(agent.radius),
      epsilon_(1e-5 * agent.radius),
      climb_(agent.climb + epsilon_),
      longest_stretch_(radius_ + std::min(climb_ / std::tan(agent.slope * std::numbers::pi / 180),
                                          agent.height)) {}

std::optional<double> Ground::height_near(Vec3 point) const {
  const Face* highest = nullptr;
  Vec3 top{.y = point.y - climb_};
  for (const Face* face : faces_.around(point, epsilon_, top.y, point.y + climb_)) {
    if (!face->faces_up()) continue;
    const Vec3 on_face = face->nearest(point);
    if (ground_distance(point, on_face) > epsilon_) continue;
    if (on_face.y < top.y || on_face.y > point.y + climb_) continue;
    top = on_face;
    highest = face;
  }
  if (highest != nullptr && is_ground(*highest, top)) return top.y;
  return height_over_crack(point, top.y);
}

std::vector<double> Ground::heights(Vec3 place) const {
  // Ground is on a face, or level with the side of a crack.
  std::vector<double> guesses;
  for (const Face* face : faces_.around(place, radius_ / 2, -infinity, infinity)) {
    if (!face->faces_up()) continue;
    const Vec3 on_face = face->nearest(place);
    const double reach = face->kind == Face::Kind::floor ? radius_ / 2 : epsilon_;
    if (ground_distance(place, on_face) <= reach) guesses.push_back(on_face.y);
  }
  std::ranges::sort(guesses, std::greater());
  guesses.erase(std::unique(guesses.begin(), guesses.end()), guesses.end());

  std::vector<double> found;
  for (const double guess : guesses) {
    const std::optional<double> y = height_near({place.x, guess, place.z});
    if (y && (found.empty() || *y < found.back() - climb_)) found.push_back(*y);
  }
  std::ranges::reverse(found);
  return found;
}

bool Ground::is_ground(const Face& face, Vec3 point) const {
  if (face.kind == Face::Kind::floor) return true;
  const Stretch stretch = stretch_at(face, point);
  return stretch.width < radius_ && stretch.top - stretch.bottom <= climb_;
}

Stretch Ground::stretch_at(const Face& face, Vec3 point) const {
  const Station foot = end_of_stretch(face, point, -1);
  const Station head = end_of_stretch(face, point, 1);
  return {.bottom = foot.y, .top = head.y, .width = foot.along + head.along};
}

// Follows the fall line uphill if `sign` is 1, and downhill if it is -1.
Station Ground::end_of_stretch(const Face& face, Vec3 point, double sign) const {
  const Vec3 downhill{face.normal.x, 0, face.normal.z};
  const Vec3 direction = downhill * (-sign / length(downhill));
  Bounds region{point, point};
  region.add(point + direction * longest_stretch_);
  Section section = empty_section();
  section.cut(faces_.touching(region.grown({epsilon_, 2 * climb_, epsilon_})), point, direction,
              longest_stretch_);

  for (Station end{0, point.y}; end.along < longest_stretch_;) {
    const double along = end.along + epsilon_;
    const Cut* cut = section.highest_under({along, end.y + climb_});
    if (cut == nullptr) return {end.along, sign > 0 ? end.y : -infinity};
    const double step = sign * (cut->height(along) - end.y);
    if (step < -epsilon_) return end;
    end.y += sign * step;
    if (cut->face->kind == Face::Kind::floor || sign * cut->gradient() <= 0) return end;
    end.along = section.next_break(along, cut);
    end.y = cut->height(end.along);
  }
  return {longest_stretch_, sign * infinity};
}

std::optional<double> Ground::height_over_crack(Vec3 point, double bottom) const {
  const double widest = radius_ / 2;
  const double low = std::max(bottom + epsilon_, point.y - climb_);
  std::vector<Vec3> sides;
  for (const Face* face : faces_.around(point, widest, low, point.y + climb_)) {
    if (face->kind != Face::Kind::floor) continue;
    const Vec3 side = face->nearest(point);
    if (side.y >= low && side.y <= point.y + climb_) sides.push_back(side);
  }
  if (sides.empty()) return std::nullopt;
  const auto gap = [&](Vec3 side) { return ground_distance(point, side); };
  const Vec3 nearest = std::ranges::min(sides, {}, gap);

  // The sides of a pit's corner are 90 degrees apart, and those where cracks meet at least 120.
  constexpr double widest_cosine = -1.0 / 3;
  std::optional<double> height;
  for (const Vec3 side : sides) {
    const bool opposite =
        ground_dot(nearest - point, side - point) < widest_cosine * gap(nearest) * gap(side);
    if (opposite && gap(nearest) + gap(side) < widest && std::abs(side.y - nearest.y) <= climb_) {
      height = std::max(height.value_or(-infinity), std::min(side.y, nearest.y));
    }
  }
  return height;
}

}  // namespace navkiln::judge
