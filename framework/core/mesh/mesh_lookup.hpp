#pragma once

#include <navkiln/mesh_queries.hpp>
#include <vector>

#include "ground_index.hpp"

namespace navkiln {

class Sight;

// Which points `nearest` may give.
struct NearestFilter {
  const AreaCosts* costs = nullptr;  // only in areas that these allow
  IslandId island;                   // only on this island, if it is set
  bool downward = false;             // none above the point, but for a bake's rounding
  bool through_walls = false;        // also those behind the level's walls
};

// `point` itself if it is in the polygon or, but for rounding, on its border. The height is unset.
Vec3 nearest_on_ground(const MeshView& mesh, PolygonId polygon, Vec3 point, double epsilon);

// The queries that an unedited mesh and its versions share. The ground's boxes find polygons, and
// its detail gives heights, since every piece lies within a polygon of the ground.
class MeshLookup : public MeshQueries {
 public:
  MeshLookup(const MeshLookup&) = delete;
  MeshLookup& operator=(const MeshLookup&) = delete;

  [[nodiscard]] const MeshView& mesh() const final { return view_; }
  void list_polygons(const Bounds& region, Array<PolygonId>& found) const final;
  [[nodiscard]] double epsilon() const final { return index_.epsilon; }
  [[nodiscard]] std::optional<MeshPoint> nearest(Vec3 point, Snap snap,
                                                 const AreaCosts* costs) const final {
    return nearest_where(point, snap, {.costs = costs});
  }
  [[nodiscard]] double height(PolygonId polygon, Vec3 point) const final;
  [[nodiscard]] std::optional<double> walk_straight(const MeshPoint& from, const MeshPoint& to,
                                                    const AreaCosts& costs,
                                                    Corridor* crossed) const final;

  [[nodiscard]] const GroundIndex& index() const { return index_; }

  // Whether a number is that of a polygon, and not of a gap.
  [[nodiscard]] bool has(PolygonId polygon) const {
    return view_.polygons.holds(polygon) && !view_.is_gap(polygon);
  }

  // Of the ground that a polygon lies in.
  [[nodiscard]] Source source_of(PolygonId polygon) const {
    return index_.source_of(index_.original->polygons.holds(polygon) ? polygon : origin(polygon));
  }

  // Breaks ties by number, but tile by tile, so that it does not matter which tiles were laid when.
  [[nodiscard]] bool precedes(PolygonId one, PolygonId other) const;

  [[nodiscard]] std::optional<MeshPoint> nearest_where(Vec3 point, Snap snap,
                                                       const NearestFilter& filter) const;

  // Sets `sides` to `point` itself and, if it is on a pinch vertex, to the same place in each other
  // fan of allowed polygons there. A path may start or end in any of them.
  void list_sides(const MeshPoint& point, const AreaCosts& costs,
                  std::vector<MeshPoint>& sides) const;

  // Whether `point` is in the polygon or on its border, seen from above.
  [[nodiscard]] bool covers(PolygonId polygon, Vec3 point) const {
    return same_ground(nearest_on_ground(view_, polygon, point, epsilon()), point);
  }

 protected:
  // What `index` points to may be built later.
  explicit MeshLookup(const GroundIndex& index) : index_(index) {}

  void show(const MeshView& view) { view_ = view; }

 private:
  [[nodiscard]] IdRange<PolygonId> standing_for(PolygonId ground) const;
  [[nodiscard]] bool allows(const NearestFilter& filter, PolygonId polygon) const;
  [[nodiscard]] bool is_on_border(PolygonId polygon, const NearestFilter& filter) const;
  [[nodiscard]] bool has_corner_at(PolygonId polygon, Vec3 point) const;
  [[nodiscard]] std::optional<MeshPoint> nearest_in(const Bounds& window, Vec3 point, double across,
                                                    const NearestFilter& filter,
                                                    Sight* sight) const;
  [[nodiscard]] std::optional<MeshPoint> nearest_above_or_below(Vec3 point, const Bounds& window,
                                                                const NearestFilter& filter) const;

  GroundIndex index_;
  MeshView view_;
};

}  // namespace navkiln
