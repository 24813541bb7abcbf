#pragma once

#include <navkiln/area.hpp>
#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>
#include <navkiln/mesh_view.hpp>
#include <optional>
#include <span>
#include <vector>

namespace navkiln {

// The cost of a unit of length in each of a mesh's area types. Infinity forbids one.
struct AreaCosts {
  std::vector<double> of_area;
  double cheapest = 1;
  bool uniform = true;  // all that are allowed cost the same

  double operator[](Area area) const { return of_area[static_cast<std::size_t>(area)]; }
  [[nodiscard]] double of(const Passage& passage) const {
    return allows(passage.area) ? passage.length * (*this)[passage.area] : infinity;
  }
  [[nodiscard]] bool allows(Area area) const { return (*this)[area] < infinity; }
};

// The portals from one polygon to another. Each is an edge of the polygon that it leaves.
using Corridor = Array<CornerId>;

// One version of a mesh, with the host's queries on it. Any thread may call them.
class MeshQueries {
 public:
  virtual ~MeshQueries() = default;

  [[nodiscard]] virtual const MeshView& mesh() const = 0;

  // The original polygons that edits have replaced, in order.
  [[nodiscard]] virtual std::span<const PolygonId> replaced() const = 0;

  // What stands for an original polygon: itself, its pieces, or nothing.
  [[nodiscard]] virtual IdRange<PolygonId> pieces(PolygonId original) const = 0;

  // The original polygon that holds this one. It has the attributes and the height detail.
  [[nodiscard]] virtual PolygonId origin(PolygonId polygon) const = 0;

  // The same for two polygons exactly if edges connect them in this version.
  [[nodiscard]] virtual IslandId island(PolygonId polygon) const = 0;

  // Appends the polygons that may touch `region`. None that does is left out.
  virtual void list_polygons(const Bounds& region, Array<PolygonId>& found) const = 0;

  // Points this close are one. It is a little over the rounding error of the mesh's coordinates.
  [[nodiscard]] virtual double epsilon() const = 0;

  // The nearest point of the surface within `snap`, in an area that `costs` allows, if given. It
  // is never behind one of the level's walls.
  [[nodiscard]] virtual std::optional<MeshPoint> nearest(Vec3 point, Snap snap,
                                                         const AreaCosts* costs) const = 0;

  // The height of a polygon's detail above or below `point`, or at its nearest border.
  [[nodiscard]] virtual double height(PolygonId polygon, Vec3 point) const = 0;

  // Walks the surface in a straight line, seen from above. Returns the cost of that ground length,
  // or nothing if a wall or a forbidden area is in the way, or the line ends on another storey. On
  // success, the portals that it crossed are appended to `crossed`, if given.
  [[nodiscard]] virtual std::optional<double> walk_straight(const MeshPoint& from,
                                                            const MeshPoint& to,
                                                            const AreaCosts& costs,
                                                            Corridor* crossed) const = 0;

  // The polygons of each tile that was laid in this version, in order. They count as originals
  // above, but `MeshView::original` lacks them, and has those whose place they took. These are gaps
  // with no pieces. Only a plugin with `follows_tiles` meets either kind.
  [[nodiscard]] virtual std::span<const IdRange<PolygonId>> laid() const { return {}; }
};

}  // namespace navkiln
