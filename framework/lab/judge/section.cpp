#include "section.hpp"

namespace navkiln::judge {
namespace {

Station between(Station a, Station b, double share) {
  return {a.along + (b.along - a.along) * share, a.y + (b.y - a.y) * share};
}

// Keeps the part of a cut where `excess`, a linear function, is not positive. False if none is.
template <class Excess>
bool clip(Cut& cut, const Excess& excess) {
  const double near = excess(cut.near);
  const double far = excess(cut.far);
  if (near > 0 && far > 0) return false;
  if (near > 0 || far > 0) {
    (near > 0 ? cut.near : cut.far) = between(cut.near, cut.far, near / (near - far));
  }
  return true;
}

}  // namespace

void Section::cut(const FaceList& faces, Vec3 origin, Vec3 direction, double length) {
  origin_ = origin;
  direction_ = direction;
  length_ = length;
  cuts_.clear();
  for (const Face* face : faces) {
    std::array<double, 3> sides{};
    std::array<Station, 3> corners;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 offset = face->corners[i] - origin;
      const double side = turn({}, direction, offset);
      sides[i] = std::abs(side) > tolerance_ ? side : 0;
      corners[i] = {ground_dot(offset, direction), face->corners[i].y};
    }
    std::array<Station, 3> ends;
    std::size_t count = 0;
    for (std::size_t i = 0, before = 2; i < 3; before = i++) {
      if (sides[i] == 0) {
        ends[count++] = corners[i];
      } else if (sides[i] * sides[before] < 0) {
        ends[count++] = between(corners[i], corners[before], sides[i] / (sides[i] - sides[before]));
      }
    }
    if (count > 0) add(ends[0], ends[count - 1], face);
    if (count == 3) {  // the face lies in the plane
      add(ends[0], ends[1], face);
      add(ends[1], ends[2], face);
    }
  }
}

void Section::add(Station one, Station other, const Face* face) {
  if (other.along < one.along) std::swap(one, other);
  if (other.along >= 0 && one.along <= length_) cuts_.push_back({one, other, face});
}

Vec3 Section::position(Station station) const {
  const Vec3 place = origin_ + direction_ * station.along;
  return {place.x, station.y, place.z};
}

const Cut* Section::highest_under(Station station) const {
  const Cut* highest = nullptr;
  double top = -infinity;
  for (const Cut& cut : cuts_) {
    // Rounding may leave a gap between two cuts that meet.
    const bool spans =
        cut.near.along - tolerance_ <= station.along && station.along < cut.far.along;
    if (!spans || !cut.face->faces_up() || cut.near.along == cut.far.along) continue;
    const double y = cut.height(station.along);
    if (y <= top || y > station.y) continue;
    top = y;
    highest = &cut;
  }
  return highest;
}

double Section::next_break(double along, const Cut* followed) const {
  double next = length_;
  for (const Cut& cut : cuts_) {
    if (cut.far.along <= along || !cut.face->faces_up()) continue;
    next = std::min(next, cut.near.along > along ? cut.near.along : cut.far.along);
    if (followed == nullptr || cut.near.along > along) continue;
    const double depth = followed->height(along) - cut.height(along);
    const double gain = cut.gradient() - followed->gradient();
    if (depth >= 0 && gain > tolerance_) next = std::min(next, along + depth / gain);
  }
  return next;
}

double Section::first_above(Station from, Station to, double ceiling) const {
  const auto depth = [&](Station at) {
    return between(from, to, (at.along - from.along) / (to.along - from.along)).y - at.y;
  };
  double first = infinity;
  for (Cut cut : cuts_) {
    if (clip(cut, [&](Station at) { return from.along - at.along; }) &&
        clip(cut, [&](Station at) { return at.along - to.along; }) &&
        clip(cut, [&](Station at) { return at.y - ceiling; }) && clip(cut, depth)) {
      first = std::min(first, cut.near.along);
    }
  }
  return first;
}

}  // namespace navkiln::judge
