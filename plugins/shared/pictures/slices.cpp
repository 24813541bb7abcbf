#include "slices.hpp"

#include <algorithm>

namespace navkiln::pictures {
namespace {

using Triangle = std::array<Vec3, 3>;

constexpr double fewest_slices = 48;  // enough for shades of height to look smooth
constexpr double most_slices = 1024;

Vec3 at_height(Vec3 a, Vec3 b, double height) {
  Vec3 point = lerp(a, b, (height - a.y) / (b.y - a.y));
  point.y = height;
  return point;
}

void triangles_of(const NavMesh& mesh, PolygonId polygon, std::vector<Triangle>& triangles) {
  triangles.clear();
  if (mesh.surface.of_polygon.holds(polygon)) {
    for (const TriangleId triangle : mesh.surface.of_polygon[polygon]) {
      triangles.push_back(mesh.surface.corners(triangle));
    }
  }
  if (!triangles.empty()) return;
  const IdRange<CornerId> edges = mesh.polygons[polygon].corners;
  for (const CornerId edge : edges) {
    triangles.push_back({mesh.start(edges.first), mesh.start(edge), mesh.end(edge)});
  }
}

// An edge as it follows the ground: its ends, and the detail's points between them.
void trace_edge(Vec3 start, Vec3 end, std::span<const Triangle> detail, std::vector<Vec3>& trace) {
  const double whole = ground_distance_squared(start, end);
  const auto along = [&](Vec3 point) { return ground_dot(point - start, end - start); };
  const double slack = whole * 1e-6;
  trace.assign({start, end});
  for (const Triangle& triangle : detail) {
    for (const Vec3& point : triangle) {
      if (std::abs(turn(start, end, point)) > slack) continue;
      if (along(point) > slack && along(point) < whole - slack) trace.push_back(point);
    }
  }
  std::sort(trace.begin(), trace.end(), [&](Vec3 a, Vec3 b) { return along(a) < along(b); });
  trace.erase(std::unique(trace.begin(), trace.end()), trace.end());
}

class Slicer {
 public:
  explicit Slicer(SlicedMesh& sliced) : sliced_(sliced) {}

  void add_triangle(const Triangle& triangle, PolygonId polygon) {
    const auto& [a, b, c] = triangle;
    const Vec3 normal = cross(b - a, c - a);
    if (length(normal) == 0) return;
    const auto [bottom, top] = std::minmax({a.y, b.y, c.y});
    const std::array<Segment, 3> sides{{{a, b}, {b, c}, {c, a}}};
    for_slices(bottom, top, [&](Slice& slice, double low, double high) {
      // The outline of the cut is what is left of each side, joined up.
      const std::size_t first = slice.points.size();
      for (const Segment& side : sides) {
        const std::optional<Segment> kept = between_heights(side, low, high);
        if (!kept) continue;
        for (const Vec3& point : *kept) {
          const bool repeats = slice.points.size() > first &&
                               (point == slice.points.back() || point == slice.points[first]);
          if (!repeats) slice.points.push_back(point);
        }
      }
      const auto size = static_cast<std::uint32_t>(slice.points.size() - first);
      if (size < 3) {
        slice.points.resize(first);
      } else {
        slice.pieces.push_back({polygon, size, normal * (1 / length(normal))});
      }
    });
  }

  void add_segment(const Segment& segment, bool is_wall) {
    const auto [bottom, top] = std::minmax({segment[0].y, segment[1].y});
    for_slices(bottom, top, [&](Slice& slice, double low, double high) {
      const std::optional<Segment> kept = between_heights(segment, low, high);
      if (kept && (*kept)[0] != (*kept)[1])
        (is_wall ? slice.walls : slice.portals).push_back(*kept);
    });
  }

 private:
  template <class Visit>
  void for_slices(double bottom, double top, Visit visit) {
    if (top < sliced_.low || bottom > sliced_.high) return;
    const std::size_t last = index_at(top);
    for (std::size_t i = index_at(bottom); i <= last; ++i) {
      // The ends stay open where they can, so that rounding never loses a level floor.
      const double low = i == index_at(bottom) ? sliced_.low : floor_of(i);
      visit(sliced_.slices[i], low, i == last ? sliced_.high : floor_of(i + 1));
    }
  }

  [[nodiscard]] double count() const { return static_cast<double>(sliced_.slices.size()); }

  [[nodiscard]] std::size_t index_at(double height) const {
    const double share = (height - sliced_.low) / (sliced_.high - sliced_.low);
    return share > 0 ? static_cast<std::size_t>(std::min(share * count(), count() - 1)) : 0;
  }

  [[nodiscard]] double floor_of(std::size_t index) const {
    return sliced_.low + (sliced_.high - sliced_.low) * static_cast<double>(index) / count();
  }

  SlicedMesh& sliced_;
};

// Empty slices over the heights that the mesh has within the cut.
SlicedMesh plan_slices(const NavMesh& mesh, double min_height, double max_height,
                       const Diagram* diagram) {
  SlicedMesh sliced{.low = infinity, .high = -infinity};
  if (diagram != nullptr) {
    sliced.low = std::max(diagram->view.low.y, min_height);
    sliced.high = std::min(diagram->view.high.y, max_height);
  }
  std::vector<Triangle> triangles;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    triangles_of(mesh, polygon, triangles);
    for (const auto& [a, b, c] : triangles) {
      const double low = std::max(std::min({a.y, b.y, c.y}), min_height);
      const double high = std::min(std::max({a.y, b.y, c.y}), max_height);
      if (low > high) continue;
      sliced.low = std::min(sliced.low, low);
      sliced.high = std::max(sliced.high, high);
    }
  }
  if (sliced.low > sliced.high) return {};
  // Storeys are at least an agent's height apart, and so never share a slice.
  const double range = sliced.high - sliced.low;
  const double wanted = mesh.agent.height > 0 ? 4 * range / mesh.agent.height : most_slices;
  const double count = range > 0 ? std::clamp(wanted, fewest_slices, most_slices) : 1;
  sliced.slices.resize(static_cast<std::size_t>(count));
  return sliced;
}

}  // namespace

std::optional<Segment> between_heights(const Segment& segment, double low, double high) {
  const auto& [a, b] = segment;
  if (std::max(a.y, b.y) < low || std::min(a.y, b.y) > high) return std::nullopt;
  Segment kept = segment;
  for (Vec3& end : kept) {
    if (end.y < low) end = at_height(a, b, low);
    if (end.y > high) end = at_height(a, b, high);
  }
  return kept;
}

SlicedMesh slice_mesh(const NavMesh& mesh, double min_height, double max_height,
                      const Diagram* diagram) {
  SlicedMesh sliced = plan_slices(mesh, min_height, max_height, diagram);
  if (sliced.slices.empty()) return sliced;
  Slicer slicer(sliced);
  std::vector<Triangle> triangles;
  std::vector<Vec3> trace;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    triangles_of(mesh, polygon, triangles);
    for (const Triangle& triangle : triangles) slicer.add_triangle(triangle, polygon);
    if (diagram != nullptr) continue;
    for (const CornerId edge : mesh.polygons[polygon].corners) {
      const PolygonId neighbour = mesh.corners[edge].neighbour;
      if (neighbour < polygon) continue;  // that one has added it
      trace_edge(mesh.start(edge), mesh.end(edge), triangles, trace);
      for (std::size_t i = 1; i < trace.size(); ++i) {
        slicer.add_segment({trace[i - 1], trace[i]}, !neighbour.valid());
      }
    }
  }
  if (diagram != nullptr) {
    for (const Segment& wall : diagram->walls) slicer.add_segment(wall, true);
    for (const Segment& portal : diagram->portals) slicer.add_segment(portal, false);
  }
  return sliced;
}

}  // namespace navkiln::pictures
