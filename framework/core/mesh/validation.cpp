#include "validation.hpp"

#include <algorithm>
#include <limits>
#include <navkiln/kit/geometry/rings.hpp>
#include <navkiln/kit/geometry/segments.hpp>
#include <navkiln/mesh_set.hpp>

#include "box_tree.hpp"
#include "mesh_builder.hpp"
#include "point_text.hpp"
#include "shape_checks.hpp"

namespace navkiln {
namespace {

constexpr std::size_t most_faults = 20;

using Ring = std::vector<Vec3>;

double epsilon_of(const NavMesh& mesh) { return 4 * rounding_distance(mesh); }

// The part of a convex ring that lies more than `margin` inside another. Carving clips with the
// kit, so its check must not.
Ring intersection(Ring ring, const Ring& other, double margin) {
  Vec3 from = other.back();
  for (const Vec3& to : other) {
    const double needed = margin * ground_distance(from, to);
    Ring kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec3 a = ring[i];
      const Vec3 b = ring[(i + 1) % ring.size()];
      const double a_inside = turn(from, to, a) - needed;
      const double b_inside = turn(from, to, b) - needed;
      if (a_inside > 0) kept.push_back(a);
      if ((a_inside > 0) != (b_inside > 0))
        kept.push_back(lerp(a, b, a_inside / (a_inside - b_inside)));
    }
    ring = std::move(kept);
    from = to;
  }
  return ring;
}

// Checks the geometry of a mesh whose structure is sound.
class Validator {
 public:
  Validator(const NavMesh& mesh, Frame frame)
      : mesh_(mesh),
        frame_(frame),
        epsilon_(epsilon_of(mesh)),
        last_digits_(8 * std::numeric_limits<double>::epsilon() * farthest_coordinate(mesh)),
        tolerance_(mesh.height_tolerance + 1e-6) {}

  std::vector<std::string> run() && {
    for (const PolygonId polygon : mesh_.polygons.ids()) {
      const Ring ring = corners_of(polygon);
      const char* fault = convexity_fault(ring, epsilon_);
      if (fault == nullptr) fault = cover_fault(mesh_.surface, polygon, ring, epsilon_, tolerance_);
      if (fault != nullptr) report(polygon, fault, ring.front());
    }
    if (faults_.empty()) {
      for (const PolygonId polygon : mesh_.polygons.ids()) check_portals(polygon);
      check_pairs();
      check_islands();
    }
    return std::move(faults_);
  }

  std::vector<std::array<PolygonId, 2>> clashes() && {
    check_pairs();
    return std::move(clashes_);
  }

 private:
  void report(PolygonId polygon, std::string_view fault, Vec3 place) {
    if (faults_.size() == most_faults) return;
    faults_.push_back(
        fmt::format("polygon {}, at {}: {}", polygon.value, point_text(place, frame_), fault));
  }

  [[nodiscard]] Ring corners_of(PolygonId polygon) const {
    Ring ring;
    for (const CornerId corner : mesh_.polygons[polygon].corners)
      ring.push_back(mesh_.start(corner));
    return ring;
  }

  [[nodiscard]] double height(PolygonId polygon, Vec3 point) const {
    return detail_height(mesh_.surface, polygon, point);
  }

  [[nodiscard]] bool is_on_edge(Vec3 point, CornerId edge) const {
    return kit::ground_distance_to_segment(point, mesh_.start(edge), mesh_.end(edge)) <= epsilon_;
  }

  // Both details are straight between their points, so they differ most at one of those.
  void check_portals(PolygonId polygon) {
    for (const CornerId edge : mesh_.polygons[polygon].corners) {
      const PolygonId neighbour = mesh_.corners[edge].neighbour;
      if (!neighbour.valid()) continue;
      for (const TriangleId triangle : mesh_.surface.of_polygon[polygon]) {
        for (const Vec3& point : mesh_.surface.corners(triangle)) {
          if (is_on_edge(point, edge) &&
              std::abs(height(neighbour, point) - point.y) > tolerance_) {
            report(polygon, "its detail does not meet its neighbour's", point);
            return;
          }
        }
      }
    }
  }

  void check_pairs() {
    std::vector<Bounds> boxes(mesh_.polygons.size());
    for (const PolygonId polygon : mesh_.polygons.ids()) {
      Bounds& box = boxes[polygon.value];
      for (const TriangleId triangle : mesh_.surface.of_polygon[polygon]) {
        for (const Vec3& point : mesh_.surface.corners(triangle)) box.add(point);
      }
      box = box.grown({epsilon_, tolerance_, epsilon_});
    }
    BoxTree(boxes).for_each_touching_pair([&](std::uint32_t one, std::uint32_t other) {
      check_overlap(PolygonId(one), PolygonId(other));
      check_walls(PolygonId(one), PolygonId(other));
    });
  }

  [[nodiscard]] bool has_separating_edge(PolygonId polygon, PolygonId other) const {
    const auto points = kit::ring_of(mesh_, other);
    for (const CornerId edge : mesh_.polygons[polygon].corners) {
      std::size_t outside = 0;
      while (outside < points.size() &&
             turn(mesh_.start(edge), mesh_.end(edge), points[outside]) <= 0)
        ++outside;
      if (outside == points.size()) return true;
    }
    return false;
  }

  void check_overlap(PolygonId one, PolygonId other) {
    if (has_separating_edge(one, other) || has_separating_edge(other, one)) return;
    const Ring shared = intersection(corners_of(one), corners_of(other), epsilon_);
    if (shared.size() < 3) return;
    Bounds gap;
    for (const Vec3& point : shared) gap.add(Vec3{0, height(one, point) - height(other, point), 0});
    if (gap.low.y <= tolerance_ && gap.high.y >= -tolerance_) {
      clashes_.push_back({one, other});
      report(one, fmt::format("it overlaps polygon {} on the same storey", other.value),
             shared.front());
    }
  }

  // Whether two walls part from one vertex, as at the tip of a thin hole. `from` and `to` are the
  // ends of the stretch of `edge` that faces `back`.
  [[nodiscard]] bool is_wedge(CornerId edge, CornerId back, Vec3 from, Vec3 to) const {
    const auto is_clear = [&](Vec3 point) {
      return turn(mesh_.start(back), mesh_.end(back), point) <
             -last_digits_ * ground_distance(mesh_.start(back), mesh_.end(back));
    };
    return (mesh_.corners[edge].vertex == mesh_.corners[back].next_vertex && is_clear(to)) ||
           (mesh_.corners[edge].next_vertex == mesh_.corners[back].vertex && is_clear(from));
  }

  // Two walls that lie back to back at one height are a seam that was left open, or a T-junction.
  void check_walls(PolygonId one, PolygonId other) {
    const double least_ledge = std::min(mesh_.height_tolerance / 2, mesh_.agent.climb);
    for (const CornerId edge : mesh_.polygons[one].corners) {
      if (mesh_.corners[edge].twin.valid()) continue;
      const Vec3 along = mesh_.end(edge) - mesh_.start(edge);
      for (const CornerId back : mesh_.polygons[other].corners) {
        if (mesh_.corners[back].twin.valid()) continue;
        if (ground_dot(along, mesh_.end(back) - mesh_.start(back)) >= 0) continue;
        const Vec3 from = nearest_on_segment(mesh_.end(back), mesh_.start(edge), mesh_.end(edge));
        const Vec3 to = nearest_on_segment(mesh_.start(back), mesh_.start(edge), mesh_.end(edge));
        const auto joins = [&](Vec3 point) {
          return is_on_edge(point, back) &&
                 std::abs(height(one, point) - height(other, point)) < least_ledge;
        };
        if (ground_distance(from, to) > 2 * epsilon_ && joins(from) && joins(to) &&
            joins(lerp(from, to, 0.5)) && !is_wedge(edge, back, from, to)) {
          clashes_.push_back({one, other});
          report(one,
                 fmt::format("it touches polygon {} along a wall, not edge to edge", other.value),
                 from);
        }
      }
    }
  }

  void check_islands() {
    NavMesh relabelled{.corners = mesh_.corners, .polygons = mesh_.polygons};
    label_islands(relabelled);
    for (const PolygonId polygon : mesh_.polygons.ids()) {
      if (relabelled.polygons[polygon].island != mesh_.polygons[polygon].island ||
          relabelled.island_count != mesh_.island_count) {
        report(polygon, "its island is not the one that its edges connect",
               corners_of(polygon).front());
        return;
      }
    }
  }

  const NavMesh& mesh_;
  Frame frame_;
  double epsilon_;
  double last_digits_;  // what arithmetic alone can move a point by
  double tolerance_;
  std::vector<std::string> faults_;
  std::vector<std::array<PolygonId, 2>> clashes_;
};

}  // namespace

std::string first_outline_fault(const NavMesh& mesh, Frame frame) {
  const double epsilon = epsilon_of(mesh);
  Ring ring;
  for (const Polygon& polygon : mesh.polygons) {
    ring.clear();
    for (const CornerId corner : polygon.corners) ring.push_back(mesh.start(corner));
    if (const char* fault = convexity_fault(ring, epsilon)) {
      return fmt::format("{}, near {}", fault, point_text(ring.front(), frame));
    }
  }
  return {};
}

std::vector<std::array<PolygonId, 2>> clashing_polygons(const NavMesh& mesh) {
  return Validator(mesh, {}).clashes();
}

std::vector<std::string> validate(const NavMesh& mesh, Frame frame) {
  std::vector<std::string> faults = validate_structure(mesh);
  return faults.empty() ? Validator(mesh, frame).run() : faults;
}

}  // namespace navkiln
