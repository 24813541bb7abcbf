#include "support.hpp"

#include "small_ring.hpp"

namespace navkiln::walls {
namespace {

constexpr double touching = 1.0 / 128;  // cells

// Adds the stretch of the edge that a triangle, in the edge's frame, spans inside a box.
void add_part(const std::array<Vec3, 3>& triangle, const Bounds& whole, Stretch out, Stretch up,
              Array<Stretch>& found) {
  if (whole.high.z <= out.first || whole.low.z >= out.last || whole.high.y < up.first ||
      whole.low.y > up.last) {
    return;
  }
  Bounds part;
  if (whole.low.y >= up.first && whole.high.y <= up.last) {
    part = kit::bounds_in_row(triangle, out.first, out.last);
  } else {
    SmallRing ring = part_between(triangle, up.first, up.last);
    SmallRing spare;
    kit::clip_to_slab(ring, spare, &Vec3::z, out.first, out.last);
    for (const Vec3& point : ring) part.add(point);
  }
  if (part.low.x < part.high.x) found.push_back({part.low.x, part.high.x});
}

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
};

void SupportFinder::add(const Face& face, const Frame& frame) {
  std::array local{frame(face.corners[0]), frame(face.corners[1]), frame(face.corners[2])};
  Bounds whole = bounds_of(local);
  if (whole.high.z <= touching || whole.low.z >= body_.radius) return;
  const Stretch crack{touching, body_.crack()};
  const Stretch beyond{body_.crack(), body_.radius};
  const Stretch within_climb{-body_.climb, body_.climb};
  const double head = body_.height - 1;

  const double fall = kit::dot(kit::on_ground(face.normal), frame.way);
  const bool is_ground = face.kind == Face::Kind::tread ||
                         (face.kind == Face::Kind::steep && fall <= body_.gradient * face.normal.y);
  if (face.kind == Face::Kind::tread && fall != 0) {
    for (Vec3& corner : local) corner.y += corner.z * fall / face.normal.y;
    whole = bounds_of(local);
  }

  // Whatever is higher hides the edge, or leaves only a crack beside it.
  add_part(local, whole, crack, {is_ground ? -body_.flush : body_.flush, head}, near_);
  if (is_ground) {
    add_part(local, whole, {body_.least_tread(), crack.last}, {-body_.climb, -body_.flush}, near_);
    if (face.kind == Face::Kind::tread || whole.low.y >= -body_.climb) {
      add_part(local, whole, beyond, within_climb, far_);
    }
  } else if (face.kind == Face::Kind::steep) {
    add_part(local, whole, beyond, within_climb, bevels_);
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

std::span<const Stretch> SupportFinder::find_drops(const StepOff& step, Stretch wanted) {
  const double length = ground_distance(step.from, step.to);
  const Vec3 per_cell = (step.to - step.from) * (1 / length);
  const kit::Vec2 along = kit::on_ground(per_cell);
  const Frame frame{step.from, along, step.way, per_cell.y, 1 / kit::cross(along, step.way)};

  // A gap is a crack only if there is ground on both sides, so the search goes past the ends.
  const double crack = body_.crack();
  const Vec3 first = step.from + per_cell * (wanted.first - crack);
  const Vec3 last = step.from + per_cell * (wanted.last + crack);
  const Vec3 half_out = Vec3{step.way.x, 0, step.way.z} * (body_.radius / 2);
  Bounds box;
  for (const Vec3 end : {first, last}) {
    box.add(end - Vec3{0, body_.climb + body_.radius * body_.gradient, 0});
    box.add(end + half_out * 2 + Vec3{0, body_.height, 0});
  }
  near_.clear();
  far_.clear();
  bevels_.clear();
  faces_.for_each_near(first + half_out, last + half_out, body_.radius / 2, box,
                       [&](const Face& face) { add(face, frame); });
  add_ground_past_bevels();

  near_.push_back({wanted.last + crack, infinity});
  std::ranges::sort(near_, {}, &Stretch::first);
  drops_.clear();
  double reached = wanted.first - crack;
  for (const Stretch ground : near_) {
    const Stretch drop{std::max(reached, wanted.first), std::min(ground.first, wanted.last)};
    if (ground.first - reached > crack && drop.last - drop.first > touching) drops_.push_back(drop);
    reached = std::max(reached, ground.last);
  }
  return drops_;
}

}  // namespace navkiln::walls
