#include "sector.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "cells.hpp"

namespace navkiln::carving {
namespace {

// With fewer, an edit is quicker, but the dividers make more pieces.
constexpr int most_small_shapes = 32;

// In steps. It ends the dividing where minute shapes lie on one spot.
constexpr double shortest_to_divide = 4096;

// A volume's shapes lie in one array.
bool is_older(const Footprint& a, const Footprint& b) {
  return std::tuple(a.shape->volume, a.shape.get()) < std::tuple(b.shape->volume, b.shape.get());
}

}  // namespace

bool Sector::is_crowded() const { return small_shapes_ > most_small_shapes; }

// A root has no footprint of such a shape in the first place.
bool Sector::may_meet(const Shape& shape, double epsilon) const {
  return is_root() || std::ranges::all_of(shape.sides, [&](const HalfPlane& plane) {
           return std::ranges::any_of(perimeter_->sides, [&](const Perimeter::Side& side) {
             return plane.distance_to(side.start.position) < -epsilon;
           });
         });
}

// A larger one would mostly be in both halves, so dividing would gain nothing. The limit on length
// keeps a bundle of hairlines from making a row of countless sectors.
bool Sector::is_small_and_inside(const Shape& shape) const {
  const double length = perimeter_->bounds.size().*axis();
  const Vec3 size = shape.bounds.size();
  return 4 * shape.ground_area <= length * length && std::max(size.x, size.z) <= 8 * length &&
         may_meet(shape, 0);
}

bool Sector::divide(const Precision& precision, Memory* memory) {
  const Bounds& bounds = perimeter_->bounds;
  if (bounds.size().*axis() < shortest_to_divide * precision.step) return false;
  if (number_ >= Seam::first_divider / 2) return false;

  HalfPlane lower{.offset = std::midpoint(bounds.low.*axis(), bounds.high.*axis())};
  lower.outward.*axis() = 1;
  Cells cells(*perimeter_, Area::ground, precision, memory);
  if (!cells.divide(lower)) return false;

  for (const int side : {0, 1}) {
    halves_[side] = std::make_shared<Sector>(
        cells.perimeter_of(cells.cells[side], Seam{Seam::first_divider + number_}),
        2 * number_ + side);
    halves_[side]->is_touched = true;
    for (const Footprint& footprint : footprints) {
      if (reaches(side, footprint.shape->bounds)) halves_[side]->take(footprint);
    }
  }
  footprints = std::vector<Footprint>();
  return true;
}

void Sector::take(const Footprint& footprint) {
  const bool is_new = footprints.empty() || footprints.back().shape != footprint.shape;
  if (is_new && is_small_and_inside(*footprint.shape)) ++small_shapes_;
  footprints.push_back(footprint);
}

void Sector::unite() {
  if (!is_divided()) return;
  for (const int side : {0, 1}) half(side).unite();
  std::ranges::set_union(halves_[0]->footprints, halves_[1]->footprints,
                         std::back_inserter(footprints), is_older);
  halves_ = {};
}

// The version that this one was copied from is alive, so a sector with one owner is not in it.
Sector& Sector::half(int side) {
  if (halves_[side].use_count() != 1) halves_[side] = std::make_shared<Sector>(*halves_[side]);
  return *halves_[side];
}

}  // namespace navkiln::carving
