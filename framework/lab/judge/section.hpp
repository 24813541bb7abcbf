#pragma once

#include <vector>

#include "faces.hpp"

namespace navkiln::judge {

// A point of a section.
struct Station {
  double along = 0;  // the ground distance from the section's origin
  double y = 0;
};

// Where a face meets the section's plane.
struct Cut {
  Station near;
  Station far;
  const Face* face = nullptr;

  // Not for an upright cut.
  [[nodiscard]] double gradient() const { return (far.y - near.y) / (far.along - near.along); }
  [[nodiscard]] double height(double along) const {
    return near.y + (along - near.along) * gradient();
  }
};

// The level's profile in the upright plane through a ray.
class Section {
 public:
  // A corner within `tolerance` of the plane lies in it.
  explicit Section(double tolerance) : tolerance_(tolerance) {}

  // `direction` is level, and of unit length.
  void cut(const FaceList& faces, Vec3 origin, Vec3 direction, double length);

  [[nodiscard]] Vec3 position(Station station) const;

  // The highest cut that faces up and is no higher than `station`, or null.
  [[nodiscard]] const Cut* highest_under(Station station) const;

  // How far the profile stays as it is at `along`: until a cut that faces up starts, ends, or
  // crosses `followed`, which may be null.
  [[nodiscard]] double next_break(double along, const Cut* followed) const;

  // The nearest place of any cut above the line from `from` to `to`, and under `ceiling`. Infinite
  // if there is none.
  [[nodiscard]] double first_above(Station from, Station to, double ceiling) const;

 private:
  void add(Station one, Station other, const Face* face);

  double tolerance_;
  Vec3 origin_;
  Vec3 direction_;
  double length_ = 0;
  std::vector<Cut> cuts_;
};

}  // namespace navkiln::judge
