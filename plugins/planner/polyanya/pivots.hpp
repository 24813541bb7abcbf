#pragma once

#include <navkiln/mesh_queries.hpp>
#include <optional>

#include <navkiln/kit/geometry/vec2.hpp>

namespace navkiln::polyanya {

using PivotId = Id<struct PivotTag>;

// A way to a pivot counts as shorter only by more than rounding, so a search seldom comes back.
inline constexpr double clearly_less = 1 - 1e-13;

// A place where a shortest path can turn: a fan of polygons that fills at least half the round
// between two walls. Straight walls count, since rounding can put a path's end just behind one.
struct Pivot {
  kit::Vec2
      first_wall;  // from the vertex. The fan runs counter-clockwise from this wall to the other
  kit::Vec2 last_wall;
  CornerId corner;  // where the first wall starts. No other pivot has the same
  PolygonId polygon;

  // The walls lie back to back, so a direction does not tell on which side of them it is.
  [[nodiscard]] bool is_slit() const {
    return std::abs(kit::cross(first_wall, last_wall)) < 1e-3 * kit::dot(first_wall, last_wall);
  }

  // Midway between the walls, into the obstacle.
  [[nodiscard]] kit::Vec2 inward() const {
    const kit::Vec2 first = kit::normalized(first_wall);
    const kit::Vec2 last = kit::normalized(last_wall);
    return first + last + kit::left_normal(last) - kit::left_normal(first);
  }

  // Whether a line through the vertex has both walls on one side, so a path along it can turn here.
  // A wall lies along the line if either of them comes within rounding of the other's far end.
  [[nodiscard]] bool is_grazed_by(kit::Vec2 heading, double epsilon) const {
    const double first = kit::cross(heading, first_wall);
    const double last = kit::cross(heading, last_wall);
    const double slack = kit::cross_tolerance(heading, epsilon);
    return first * last >= 0 ||
           std::abs(first) <= slack + kit::cross_tolerance(first_wall, epsilon) ||
           std::abs(last) <= slack + kit::cross_tolerance(last_wall, epsilon) || is_slit();
  }

  [[nodiscard]] MeshPoint point(const MeshView& mesh) const {
    return {mesh.start(corner), polygon};
  }
};

// Calls `visit(polygon, corner)` for the corners at one vertex, counter-clockwise from `first`
// until a wall or once round.
template <class Mesh, class Visit>
void for_each_in_fan(const Mesh& mesh, PolygonId polygon, CornerId first, Visit visit) {
  CornerId corner = first;
  do {
    visit(polygon, corner);
    const Corner& spoke = mesh.corners[mesh.polygons[polygon].corners.before(corner)];
    polygon = spoke.neighbour;
    corner = spoke.twin;
  } while (corner.valid() && corner != first);
}

// The pivot at a polygon's corner, if there is one.
std::optional<Pivot> pivot_at(const MeshView& mesh, PolygonId polygon, CornerId corner,
                              double epsilon);

// All the pivots of a mesh that has no edits.
struct Pivots {
  explicit Pivots(const MeshQueries& queries);

  Table<PivotId, Pivot> all;
  Table<CornerId, PivotId> at;  // none at most corners
};

// Adds a point to a path, which then has no point twice and none where it runs straight on.
void extend_path(Array<MeshPoint>& path, const MeshPoint& point);

}  // namespace navkiln::polyanya
