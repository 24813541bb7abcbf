#include "support.hpp"

#include "small_ring.hpp"

namespace navkiln::walls {
namespace {

constexpr double touching = 1.0 / 128;  // cells

// A face in an edge's frame.
struct Beyond {
  std::array<Vec3, 3> corners;
  Bounds bounds;
  bool is_ground = false;  // it falls no more steeply than a floor, the way of the step

  // Adds the stretch of the edge that its part inside a box spans.
  void add_part(Stretch out, Stretch up, Array<Stretch>& found) const {
    if (std::max({out.first - bounds.high.z, bounds.low.z - out.last, up.first - bounds.high.y,
                  bounds.low.y - up.last}) >= 0) {
      return;
    }
    Bounds part;
    if (bounds.low.y >= up.first && bounds.high.y <= up.last) {
      part = kit::bounds_in_row(corners, out.first, out.last);
    } else {
      const SmallRing ring = part_between(corners, up.first, up.last);
      for (std::size_t i = 2; i < ring.size(); ++i) {
        part.add(kit::bounds_in_row({ring[0], ring[i - 1], ring[i]}, out.first, out.last));
      }
    }
    if (part.low.x < part.high.x) found.push_back({part.low.x, part.high.x});
  }
};

}  // namespace

// X runs along the edge, Y up from it, and Z the way of the step, which need not be square to it.
struct SupportFinder::Frame {
  Vec3 origin;
  kit::Vec2 along;
  kit::Vec2 way;
  double rise = 0;  // of the edge, in a cell
  double per_area = 0;

  [[nodiscard]] Vec3 operator()(Vec3 point) const {
    const kit::Vec2 offset = kit::on_ground(point - origin);
    const double x = kit::cross(offset, way) * per_area;
    return {x, point.y - origin.y - x * rise, kit::cross(along, offset) * per_area};
  }

  // A tread is tilted level, to its height at the edge.
  [[nodiscard]] Beyond operator()(const Face& face, const Body& body) const {
    Beyond beyond{{(*this)(face.corners[0]), (*this)(face.corners[1]), (*this)(face.corners[2])}};
    const double fall = -kit::dot(face.gradient, way);
    beyond.is_ground = face.lie == Lie::tread || fall <= body.gradient;
    if (face.lie == Lie::tread) {
      for (Vec3& corner : beyond.corners) corner.y += corner.z * fall;
    }
    beyond.bounds = bounds_of(beyond.corners);
    return beyond;
  }
};

// Whatever is higher hides the edge, or leaves only a crack beside it.
void SupportFinder::add_level(const Face& face, const Frame& frame) {
  const Beyond beyond = frame(face, body_);
  beyond.add_part({touching, body_.crack()},
                  {beyond.is_ground ? -body_.flush : body_.flush, body_.height - 1}, near_);
}

void SupportFinder::add_lower(const Face& face, const Frame& frame) {
  const Beyond beyond = frame(face, body_);
  const Stretch crack{touching, body_.crack()};
  const Stretch past_crack{body_.crack(), body_.radius};
  const Stretch step_down{-body_.climb, -body_.flush};
  const Stretch within_climb{-body_.climb, body_.climb};
  if (!beyond.is_ground) return beyond.add_part(past_crack, within_climb, bevels_);

  beyond.add_part({body_.least_tread(), crack.last}, step_down, near_);
  beyond.add_part({touching, body_.least_tread()}, step_down, ledges_);
  beyond.add_part(crack, {-2 * body_.climb, -body_.climb}, deep_);
  if (face.lie == Lie::tread || beyond.bounds.low.y >= -body_.climb) {
    beyond.add_part(past_crack, within_climb, far_);
  }
}

void SupportFinder::add_ground_past_bevels() {
  for (const Stretch bevel : bevels_) {
    for (const Stretch ground : far_) {
      const Stretch both{std::max(bevel.first, ground.first), std::min(bevel.last, ground.last)};
      if (both.first < both.last) near_.push_back(both);
    }
  }
}

// A narrow ledge will do if no second step follows. Beyond it is then a wall, or its own brink.
void SupportFinder::add_last_ledges() {
  if (ledges_.empty()) return;
  std::ranges::sort(deep_, {}, &Stretch::first);
  for (Stretch ledge : ledges_) {
    for (const Stretch deep : deep_) {
      if (deep.first >= ledge.last) break;
      if (deep.first > ledge.first) near_.push_back({ledge.first, deep.first});
      ledge.first = std::max(ledge.first, deep.last);
    }
    if (ledge.first < ledge.last) near_.push_back(ledge);
  }
}

// A gap is a crack only if there is ground on both sides of it.
void SupportFinder::find_gaps(Stretch wanted) {
  const double crack = body_.crack();
  near_.push_back({wanted.last + crack, infinity});
  std::ranges::sort(near_, {}, &Stretch::first);
  drops_.clear();
  double reached = wanted.first - crack;
  for (const Stretch ground : near_) {
    const Stretch drop{std::max(reached, wanted.first), std::min(ground.first, wanted.last)};
    if (ground.first - reached > crack && drop.last - drop.first > touching) drops_.push_back(drop);
    reached = std::max(reached, ground.last);
  }
}

// Most edges have level ground beyond them, so that is sought first.
std::span<const Stretch> SupportFinder::find_drops(const StepOff& step, Stretch wanted) {
  const double length = ground_distance(step.from, step.to);
  const Vec3 per_cell = (step.to - step.from) * (1 / length);
  const kit::Vec2 along = kit::on_ground(per_cell);
  const Frame frame{step.from, along, step.way, per_cell.y, 1 / kit::cross(along, step.way)};
  const auto for_each_beyond = [&](Stretch part, double out, Stretch up, auto add) {
    const Vec3 first = step.from + per_cell * (part.first - body_.crack());
    const Vec3 last = step.from + per_cell * (part.last + body_.crack());
    const Vec3 way{step.way.x, 0, step.way.z};
    Bounds box;
    for (const Vec3 end : {first, last}) {
      box.add(end + way * touching + Vec3{0, up.first, 0});
      box.add(end + way * out + Vec3{0, up.last, 0});
    }
    ground_.for_each_near(first + way * (out / 2), last + way * (out / 2), out / 2, box, add);
  };

  for (Array<Stretch>* list : {&near_, &far_, &bevels_, &ledges_, &deep_}) list->clear();
  const double ramp = body_.crack() * body_.gradient;
  for_each_beyond(wanted, body_.crack(), {-body_.flush - ramp, body_.height},
                  [&](const Face& face) { add_level(face, frame); });
  find_gaps(wanted);
  if (drops_.empty()) return {};

  for_each_beyond({drops_.front().first, drops_.back().last}, body_.radius,
                  {-2 * body_.climb - ramp, body_.climb},
                  [&](const Face& face) { add_lower(face, frame); });
  add_ground_past_bevels();
  add_last_ledges();
  find_gaps(wanted);
  return drops_;
}

}  // namespace navkiln::walls
