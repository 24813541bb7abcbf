#pragma once

#include <algorithm>
#include <navkiln/mesh_view.hpp>
#include <vector>

#include "ruler.hpp"

namespace navkiln::carving {

// A line on both sides of which carving is done apart. It is an original edge, named by the lower
// of its two corners, or a divider inside one polygon.
struct Seam {
  static constexpr std::uint64_t first_divider = std::uint64_t{1} << 63;
  std::uint64_t value = UINT64_MAX;

  static Seam along(const MeshView& mesh, CornerId edge) {
    return {std::min(edge, mesh.corners[edge].twin).value};
  }

  [[nodiscard]] bool valid() const { return value != UINT64_MAX; }
  [[nodiscard]] bool is_divider() const { return value >= first_divider; }

  // The original polygon on its other side. None beyond a wall.
  [[nodiscard]] PolygonId across(const MeshView& mesh, PolygonId polygon) const {
    if (is_divider()) return polygon;
    const Corner& edge = mesh.corners[CornerId(value)];
    return edge.neighbour == polygon ? mesh.corners[edge.twin].neighbour : edge.neighbour;
  }

  // The one of its two polygons that gives its vertices their heights.
  [[nodiscard]] PolygonId owner(const MeshView& mesh, PolygonId polygon) const {
    if (is_divider()) return polygon;
    const CornerId id(value);
    const Corner& edge = mesh.corners[id];
    if (!edge.twin.valid()) return polygon;
    return runs_with_ruler(mesh.start(id), mesh.end(id)) ? mesh.corners[edge.twin].neighbour
                                                         : edge.neighbour;
  }

  auto operator<=>(const Seam&) const = default;
};

struct SeamPlace {
  Seam seam;
  Station station = 0;

  auto operator<=>(const SeamPlace&) const = default;
};

// An original vertex, a place inside a seam, or else an inner point.
struct CutPoint {
  Vec3 position;  // its height is not set
  VertexId vertex;
  SeamPlace place;

  [[nodiscard]] bool is_inner() const { return !vertex.valid() && !place.seam.valid(); }
};

// The way round an original polygon, or round a convex part of one.
struct Perimeter {
  // A corner, and the stretch of a seam from it to the next corner.
  struct Side {
    CutPoint start;
    Seam seam;
    Ruler ruler;  // of the whole seam
    Station from = 0;
    Station to = 0;

    // Its ends do not count.
    [[nodiscard]] bool passes(SeamPlace place) const {
      return place.seam == seam && std::min(from, to) < place.station &&
             place.station < std::max(from, to);
    }
  };

  Perimeter() = default;
  Perimeter(const MeshView& mesh, PolygonId polygon);

  std::vector<Side> sides;
  Bounds bounds;
};

}  // namespace navkiln::carving
