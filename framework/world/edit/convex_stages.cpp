#include "convex_stages.hpp"

#include <algorithm>

namespace navkiln::carving {
namespace {

struct Segment {
  double low_x = 0;
  double high_x = 0;
  double low_z = 0;
  double high_z = 0;
  VertexId from;
  VertexId to;
};

// Which side of `line` the two ends of `other` are on.
struct Sides {
  bool straddles = false;
  bool touches = false;  // an end lies on it, and is not one of its own
};

Sides sides_of(const Segment& other, const Segment& line, const Outlines& outlines) {
  const Vec3 a = outlines.vertices[line.from].position;
  const Vec3 b = outlines.vertices[line.to].position;
  Sides sides;
  double product = 1;
  for (const VertexId end : {other.from, other.to}) {
    const Vec3 point = outlines.vertices[end].position;
    const double side = turn(a, b, point);
    product *= side;
    sides.touches |=
        side == 0 && end != line.from && end != line.to && ground_dot(a - point, b - point) <= 0;
  }
  sides.straddles = product < 0;
  return sides;
}

// The only way for two segments in a row to meet elsewhere. Most pairs that are near are in a row.
bool doubles_back(const Segment& first, const Segment& second, const Outlines& outlines) {
  const Vec3 start = outlines.vertices[first.from].position;
  const Vec3 joint = outlines.vertices[first.to].position;
  const Vec3 end = outlines.vertices[second.to].position;
  return turn(start, joint, end) == 0 && first.from != second.to &&
         ground_dot(start - joint, end - joint) >= 0;
}

bool are_tangled(const Segment& one, const Segment& other, const Outlines& outlines) {
  if (one.to == other.from) return doubles_back(one, other, outlines);
  if (other.to == one.from) return doubles_back(other, one, outlines);
  const Sides first = sides_of(one, other, outlines);
  const Sides second = sides_of(other, one, outlines);
  return first.touches || second.touches || (first.straddles && second.straddles);
}

}  // namespace

Polygons ConvexStages::run(const Outlines& outlines, Context& context) const {
  const Polygons pieces =
      partition.call([&](const Partition& stage) { return stage.partition({outlines}, context); });
  return merge.call([&](const Merge& stage) { return stage.merge({pieces}, context); });
}

// Coordinates have 25 bits, so their products and the differences of those fit a double.
Lattice::Lattice(const Bounds& bounds)
    : origin_{bounds.low.x, 0, bounds.low.z},
      unit_(std::ldexp(1.0, std::ilogb(std::max({bounds.size().x, bounds.size().z, 1e-30})) - 24)) {
}

bool is_untangled(const Outlines& outlines, Memory* memory) {
  Array<Segment> segments(memory);
  segments.reserve(outlines.corners.size());
  for (const IdRange<CornerId> ring : outlines.rings) {
    for (const CornerId corner : ring) {
      const CornerId next = ring.after(corner);
      const Vec3 from = outlines.position(corner);
      const Vec3 to = outlines.position(next);
      segments.push_back({std::min(from.x, to.x), std::max(from.x, to.x), std::min(from.z, to.z),
                          std::max(from.z, to.z), outlines.corners[corner].vertex,
                          outlines.corners[next].vertex});
    }
  }
  std::sort(segments.begin(), segments.end(),
            [](const Segment& a, const Segment& b) { return a.low_x < b.low_x; });
  for (auto one = segments.begin(); one != segments.end(); ++one) {
    for (auto other = one + 1; other != segments.end() && other->low_x <= one->high_x; ++other) {
      if (other->low_z > one->high_z || one->low_z > other->high_z) continue;
      if (are_tangled(*one, *other, outlines)) return false;
    }
  }
  return true;
}

}  // namespace navkiln::carving
