#include "airspace.hpp"

#include <algorithm>
#include <boost/geometry/algorithms/disjoint.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

#include <navkiln/kit/geometry/rings.hpp>

namespace navkiln::jumps {
namespace {

namespace bg = boost::geometry;
using Point = bg::model::point<double, 3, bg::cs::cartesian>;
using Box = bg::model::box<Point>;
using Entry = std::pair<Box, std::size_t>;
using Tree = bg::index::rtree<Entry, bg::index::linear<16>>;
using Triangle = std::array<Vec3, 3>;

Box box_of(const Bounds& bounds) {
  return {{bounds.low.x, bounds.low.y, bounds.low.z},
          {bounds.high.x, bounds.high.y, bounds.high.z}};
}

// Two convex shapes touch unless some axis separates them. Thirteen axes can.
bool touches(const Triangle& triangle, const Bounds& box) {
  const Vec3 half = box.size() * 0.5;
  const auto separates = [&, centre = box.low + half](Vec3 axis) {
    const auto [low, high] =
        std::minmax({dot(triangle[0] - centre, axis), dot(triangle[1] - centre, axis),
                     dot(triangle[2] - centre, axis)});
    const double reach = dot(half, {std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)});
    return low > reach || high < -reach;
  };
  constexpr std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  if (std::any_of(axes.begin(), axes.end(), separates)) return false;
  for (std::size_t i = 0; i < 3; ++i) {
    for (const Vec3& axis : axes) {
      if (separates(cross(axis, triangle[(i + 1) % 3] - triangle[i]))) return false;
    }
  }
  return !separates(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
}

// The room that a body takes along an arc, as boxes. In their frame the arc runs along X from 0.
class Sweep {
 public:
  Sweep(const Arc& arc, const Body& body) : origin_(arc.from), half_width_(body.half_width) {
    const double length = ground_distance(arc.from, arc.to);
    const Vec3 way = arc.to - arc.from;
    ahead_ = Vec3{way.x, 0, way.z} * (1 / length);
    Vec3 feet;
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      const double share = static_cast<double>(i) / static_cast<double>(boxes_.size() - 1);
      const Vec3 next{std::lerp(arc.brink, length, share), way.y * share * share, 0};
      boxes_[i] = {{feet.x, std::min(feet.y, next.y) + body.bottom, -half_width_},
                   {next.x + half_width_, std::max(feet.y, next.y) + body.top, half_width_}};
      feet = next;
    }
    world_.add(arc.from);
    world_.add(arc.to);
    world_ = world_.grown({2 * half_width_, 0, 2 * half_width_});
    world_.low.y += body.bottom;
    world_.high.y += body.top;
  }

  [[nodiscard]] const Bounds& world_bounds() const { return world_; }

  [[nodiscard]] bool hits(Triangle triangle) const {
    for (Vec3& corner : triangle) corner = local(corner);
    return std::any_of(boxes_.begin(), boxes_.end(),
                       [&](const Bounds& box) { return touches(triangle, box); });
  }

  [[nodiscard]] bool hits(const Volume& volume) const {
    return std::any_of(boxes_.begin(), boxes_.end(), [&](const Bounds& box) {
      return box.low.y + origin_.y < volume.top && box.high.y + origin_.y > volume.bottom &&
             passes_within(origin_ + ahead_ * box.low.x, origin_ + ahead_ * box.high.x,
                           volume.outline, volume.radius + half_width_);
    });
  }

 private:
  [[nodiscard]] Vec3 local(Vec3 point) const {
    const Vec3 offset = point - origin_;
    return {ground_dot(offset, ahead_), offset.y, turn({}, ahead_, offset)};
  }

  static bool passes_within(Vec3 a, Vec3 b, std::span<const Vec3> outline, double reach) {
    Vec3 c = outline.back();
    for (const Vec3& d : outline) {
      if (kit::segments_within(a, b, c, d, reach)) return true;
      c = d;
    }
    return kit::encloses(outline, a);
  }

  Vec3 origin_;
  Vec3 ahead_;
  double half_width_;
  std::array<Bounds, 7> boxes_;  // one to the brink, and the rest along the parabola
  Bounds world_;
};

Triangle corners_of(const Scene& scene, std::size_t triangle) {
  const auto& [a, b, c] = scene.triangles[triangle].vertices;
  return {scene.vertices[a], scene.vertices[b], scene.vertices[c]};
}

// The triangles, and then the volumes.
std::vector<Entry> entries_of(const Scene& scene) {
  std::vector<Entry> entries;
  const auto add = [&](std::span<const Vec3> points, Bounds bounds, double margin, std::size_t id) {
    for (const Vec3& point : points) bounds.add(point);
    entries.emplace_back(box_of(bounds.grown({margin, 0, margin})), id);
  };
  for (std::size_t i = 0; i < scene.triangles.size(); ++i) add(corners_of(scene, i), {}, 0, i);
  for (std::size_t i = 0; i < scene.volumes.size(); ++i) {
    const Volume& volume = scene.volumes[i];
    if (!volume.area.empty()) continue;
    const Vec3 first = volume.outline.front();
    add(volume.outline, {{first.x, volume.bottom, first.z}, {first.x, volume.top, first.z}},
        volume.radius, scene.triangles.size() + i);
  }
  return entries;
}

}  // namespace

struct Airspace::Index {
  Tree tree;
  std::vector<Entry> found;
};

Airspace::Airspace(const Scene& scene)
    : scene_(scene), index_(std::make_unique<Index>(Tree(entries_of(scene)))) {}

Airspace::~Airspace() = default;

bool Airspace::is_clear(const Arc& arc, const Body& body) {
  const Sweep sweep(arc, body);
  const auto blocks = [&, triangles = scene_.triangles.size()](std::size_t id) {
    return id < triangles ? sweep.hits(corners_of(scene_, id))
                          : sweep.hits(scene_.volumes[id - triangles]);
  };
  if (last_blocker_ && blocks(*last_blocker_)) return false;
  index_->found.clear();
  index_->tree.query(bg::index::intersects(box_of(sweep.world_bounds())),
                     std::back_inserter(index_->found));
  for (const auto& [box, id] : index_->found) {
    if (!blocks(id)) continue;
    last_blocker_ = id;
    return false;
  }
  return true;
}

}  // namespace navkiln::jumps
