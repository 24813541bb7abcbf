#include "builder.hpp"

#include <cmath>

namespace navkiln::levels {
namespace {

Vec3 up(double height) { return {0, height, 0}; }

// The rectangle, level from side to side, whose middle line runs from `from` to `to`.
std::vector<Vec3> strip(Vec3 from, Vec3 to, double width) {
  const Vec3 left = Vec3{to.z - from.z, 0, from.x - to.x} * (width / 2 / ground_distance(from, to));
  return {from - left, to - left, to + left, from + left};
}

}  // namespace

Vec3 rounded(Vec3 point) {
  // Adding zero turns -0 into 0.
  const auto round = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
  return {round(point.x), round(point.y), round(point.z)};
}

std::vector<Vec3> circle(Vec3 centre, double radius, int corners) {
  std::vector<Vec3> ring(corners);
  for (int i = 0; i < corners; ++i)
    ring[i] = Placement{360.0 * i / corners, centre}({radius, 0, 0});
  return ring;
}

std::vector<Vec3> box_top(Vec3 base, Vec3 size, double yaw) {
  std::vector<Vec3> top = Rectangle{-size.x / 2, -size.z / 2, size.x / 2, size.z / 2}.at(size.y);
  for (Vec3& corner : top) corner = Placement{yaw, base}(corner);
  return top;
}

void Builder::part(const std::string& name) {
  for (const PartId known : scene_.parts.ids()) {
    if (scene_.parts[known].names.front() == name) {
      part_ = known;
      return;
    }
  }
  part_ = scene_.parts.add({.names = {name}});
}

void Builder::exact_triangle(Vec3 a, Vec3 b, Vec3 c) {
  const VertexId first = scene_.vertices.next_id();
  scene_.vertices.insert(scene_.vertices.end(), {a, b, c});
  add_triangle(first, first + 1, first + 2);
}

void Builder::face(const std::vector<Vec3>& corners) {
  const IdRange<VertexId> ring = add_ring(corners, 0);
  for (std::uint32_t i = 2; i < ring.size(); ++i) {
    add_triangle(ring.first, ring.first + (i - 1), ring.first + i);
  }
}

void Builder::slab(const std::vector<Vec3>& top, double depth) {
  const VertexId upper = scene_.vertices.next_id();
  face(top);
  const IdRange<VertexId> ring = add_ring(top, depth);
  const VertexId lower = ring.first;
  for (std::uint32_t i = 0; i < ring.size(); ++i) {
    const std::uint32_t next = (i + 1) % ring.size();
    add_triangle(upper + i, lower + i, lower + next);
    add_triangle(upper + i, lower + next, upper + next);
    if (i >= 2) add_triangle(lower, lower + i, lower + (i - 1));
  }
}

void Builder::ramp(Vec3 from, Vec3 to, double width) { slab(strip(from, to, width)); }

void Builder::stairs(Vec3 from, Vec3 to, double width, int steps) {
  const double rise = (to.y - from.y) / steps;
  for (int step = 0; step < steps; ++step) {
    const Vec3 front = lerp(from, to, 1.0 * step / steps) + up(rise);
    const Vec3 back = lerp(from, to, (step + 1.0) / steps);
    slab(strip(front, back, width), rise);
  }
}

void Builder::spiral(const Spiral& spiral) {
  constexpr int segments_a_turn = 32;
  const int segments = static_cast<int>(std::ceil(spiral.turns * segments_a_turn));
  const auto point = [&](int segment, double radius) {
    const double turns = spiral.turns * segment / segments;
    return Placement{spiral.yaw + 360 * turns, spiral.centre}({radius, spiral.pitch * turns, 0});
  };
  for (int i = 0; i < segments; ++i) {
    slab({point(i, spiral.inner_radius), point(i, spiral.outer_radius),
          point(i + 1, spiral.outer_radius), point(i + 1, spiral.inner_radius)});
  }
}

void Builder::wall(Vec3 from, Vec3 to, double height, const std::vector<Door>& doors) {
  const double whole = ground_distance(from, to);
  const auto piece = [&](double start, double end, double bottom) {
    if (end <= start || height <= bottom) return;
    slab(strip(lerp(from, to, start / whole) + up(height), lerp(from, to, end / whole) + up(height),
               thickness),
         height - bottom);
  };
  double done = 0;
  for (const Door& door : doors) {
    const double start = door.along - door.width / 2;
    piece(done, start, 0);
    done = start + door.width;
    piece(start, done, door.height);
  }
  piece(done, whole, 0);
}

IdRange<VertexId> Builder::add_ring(const std::vector<Vec3>& corners, double drop) {
  const VertexId first = scene_.vertices.next_id();
  for (const Vec3 corner : corners) scene_.vertices.add(rounded(placement_(corner - up(drop))));
  return {first, scene_.vertices.next_id()};
}

void Builder::add_triangle(VertexId a, VertexId b, VertexId c) {
  if (!part_.valid()) part("level");
  scene_.triangles.push_back({{a, b, c}, part_});
}

}  // namespace navkiln::levels
