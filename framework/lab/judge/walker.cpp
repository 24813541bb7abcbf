#include "walker.hpp"

#include <algorithm>
#include <numbers>
#include <set>

namespace navkiln::judge {
namespace {

// Each halves the error at a brink's corner, which starts at up to a sixth of the radius.
constexpr int refinements = 7;

Clearance shorter(Clearance a, Clearance b) { return b.distance < a.distance ? b : a; }

}  // namespace

Walker::Walker(const Ground& ground, const Agent& agent, Vec3 feet, double reach)
    : ground_(ground),
      feet_(feet),
      ceiling_(feet.y + agent.height - ground.epsilon()),
      spacing_(agent.radius / 3),
      length_(reach + spacing_),
      faces_(ground.faces().around(feet, length_, feet.y - agent.height - 2 * length_, ceiling_)),
      section_(ground.empty_section()),
      shortest_{reach} {
  std::erase_if(faces_, [&](const Face* face) {
    return ground_distance(feet, face->nearest(feet)) > length_;
  });
}

Clearance Walker::clearance() {
  walk_to_obstacles();
  walk_in_a_fan();
  walk_past_corners();
  return shortest_;
}

// An obstacle may be as thin as a wire, so each face in the body gets a walk of its own.
void Walker::walk_to_obstacles() {
  for (const Face* face : faces_) {
    const auto nearest = face->nearest_between(feet_, feet_.y + ground_.climb(), ceiling_);
    if (nearest && ground_distance(feet_, *nearest) < shortest_.distance) {
      shortest_ = shorter(shortest_, walk(angle_to(*nearest)));
    }
  }
}

// A brink is wide, so an even fan finds it. The search then closes in on each local minimum.
void Walker::walk_in_a_fan() {
  const auto count = static_cast<std::size_t>(std::ceil(2 * std::numbers::pi * length_ / spacing_));
  const double spread = 2 * std::numbers::pi / count;
  std::vector<Clearance> fan(count);
  for (std::size_t i = 0; i < count; ++i) fan[i] = walk(spread * i);
  for (std::size_t i = 0; i < count; ++i) {
    const double beside =
        std::min(fan[(i + 1) % count].distance, fan[(i + count - 1) % count].distance);
    const double here = fan[i].distance;
    if (here <= beside && here < shortest_.distance + spacing_) {
      shortest_ = shorter(shortest_, shortest_walk_near(spread * i, spread, fan[i]));
    }
  }
}

// The side of a flight of stairs becomes a brink at one step's corner. The fan can miss that where
// it sees the side nearly edge on.
void Walker::walk_past_corners() {
  constexpr double aside = 1e-3;  // radians
  std::set<double> walked;
  for (const Face* face : faces_) {
    if (face->faces_up()) continue;
    for (const Vec3 corner : face->corners) {
      if (ground_distance(feet_, corner) >= shortest_.distance) continue;
      const double angle = angle_to(corner);
      if (!walked.insert(angle).second) continue;
      shortest_ = shorter(shortest_, shorter(walk(angle - aside), walk(angle + aside)));
    }
  }
}

double Walker::angle_to(Vec3 point) const {
  return std::atan2(point.z - feet_.z, point.x - feet_.x);
}

Clearance Walker::shortest_walk_near(double angle, double spread, Clearance shortest) {
  for (int i = 0; i < refinements; ++i) {
    spread /= 2;
    for (const double tried : {angle - spread, angle + spread}) {
      const Clearance found = walk(tried);
      if (found.distance >= shortest.distance) continue;
      shortest = found;
      angle = tried;
    }
  }
  return shortest;
}

// Each leg starts `epsilon` past the last one's end, where the next face is sure to have begun.
Clearance Walker::walk(double angle) {
  section_.cut(faces_, feet_, {std::cos(angle), 0, std::sin(angle)}, length_);
  const double climb = ground_.climb();
  for (Station at{ground_.epsilon(), feet_.y}; at.along < length_;) {
    const std::optional<Leg> leg = next_leg(at);
    if (!leg) return {at.along, Rule::brink};
    const Station next{leg->end.along + ground_.epsilon(), leg->end.y};
    const double obstacle = section_.first_above({at.along, leg->start_y + climb},
                                                 {next.along, next.y + climb}, ceiling_);
    if (obstacle < infinity) return {obstacle, Rule::body};
    at = next;
  }
  return {infinity};
}

// None at a brink.
std::optional<Walker::Leg> Walker::next_leg(Station from) const {
  const double climb = ground_.climb();
  const Cut* cut = section_.highest_under({from.along, from.y + climb});
  const double y = cut != nullptr ? cut->height(from.along) : -infinity;
  const double floor_end = section_.next_break(from.along, cut);

  // A crack or a steep stretch may widen along the walk, so it is measured again after a stride.
  const double stride_end = std::min(floor_end, from.along + spacing_ / 2);
  const auto level_at = [&](double height) { return Leg{height, {stride_end, height}}; };
  const auto crack = [&]() -> std::optional<Leg> {
    const auto height = ground_.height_over_crack(section_.position(from), y);
    return height ? std::optional(level_at(*height)) : std::nullopt;
  };

  if (cut == nullptr || y < from.y - climb) return crack();
  if (cut->face->kind == Face::Kind::floor) {
    const bool steps_down = y < from.y - 10 * ground_.epsilon();
    const Leg on_floor{y, {floor_end, cut->height(floor_end)}};
    return steps_down ? crack().value_or(on_floor) : on_floor;
  }
  const Stretch stretch = ground_.stretch_at(*cut->face, section_.position({from.along, y}));
  if (stretch.top - stretch.bottom <= climb) return Leg{y, {stride_end, cut->height(stride_end)}};
  if (stretch.bottom < from.y - climb) return crack();
  return level_at(from.y);  // at the foot of a high face, which counts from the climb upward
}

}  // namespace navkiln::judge
