#pragma once

#include <navkiln/scene.hpp>
#include <string>
#include <vector>

#include "transforms.hpp"

namespace navkiln::levels {

struct Rectangle {
  double x0 = 0;
  double z0 = 0;
  double x1 = 0;
  double z1 = 0;

  // Counter-clockwise seen from above.
  [[nodiscard]] std::vector<Vec3> at(double y) const {
    return {{x0, y, z0}, {x0, y, z1}, {x1, y, z1}, {x1, y, z0}};
  }
};

// A regular polygon, counter-clockwise seen from above.
std::vector<Vec3> circle(Vec3 centre, double radius, int corners);

// The top of an upright box that stands on `base`.
std::vector<Vec3> box_top(Vec3 base, Vec3 size, double yaw);

// A ramp that climbs counter-clockwise, seen from above.
struct Spiral {
  Vec3 centre;  // at the height of its foot
  double inner_radius = 0;
  double outer_radius = 0;
  double pitch = 0;  // the rise in one turn
  double turns = 1;
  double yaw = 0;  // at 0, the foot lies along +X
};

struct Door {
  double along = 0;  // from the start of the wall to the middle of the door
  double width = 2.6;
  double height = 2.6;
};

// Makes a scene out of simple shapes. Their vertices are rounded to the millimetre, which keeps OBJ
// files short and hides the last bit of each platform's sine.
class Builder {
 public:
  static constexpr double thickness = 0.2;  // of walls and ramps

  // What follows belongs to the part of that name.
  void part(const std::string& name);

  // What follows is turned and moved.
  void place(const Placement& placement) { placement_ = placement; }

  // One face, with its corners exactly as given: neither placed nor rounded.
  void exact_triangle(Vec3 a, Vec3 b, Vec3 c);

  // A convex face with no thickness.
  void face(const std::vector<Vec3>& corners);
  void floor(const Rectangle& rectangle, double y = 0) { face(rectangle.at(y)); }

  // A closed solid that reaches `depth` below a convex, counter-clockwise `top`.
  void slab(const std::vector<Vec3>& top, double depth = thickness);
  void box(Vec3 base, Vec3 size, double yaw = 0) { slab(box_top(base, size, yaw), size.y); }

  // `from` and `to` are the middles of the ends. Stairs climb from `from`, and are open underneath.
  void ramp(Vec3 from, Vec3 to, double width);
  void stairs(Vec3 from, Vec3 to, double width, int steps);
  void spiral(const Spiral& spiral);

  // A level wall that stands on the line from `from` to `to`. Doors are listed in order.
  void wall(Vec3 from, Vec3 to, double height, const std::vector<Door>& doors = {});

  [[nodiscard]] Scene finish() { return std::move(scene_); }

 private:
  IdRange<VertexId> add_ring(const std::vector<Vec3>& corners, double drop);
  void add_triangle(VertexId a, VertexId b, VertexId c);

  Scene scene_;
  PartId part_;
  Placement placement_;
};

// The point to the millimetre, as a builder stores it.
Vec3 rounded(Vec3 point);

}  // namespace navkiln::levels
