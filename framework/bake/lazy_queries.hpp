#pragma once

#include <memory>

#include "mesh_index.hpp"
#include "sharing.hpp"

namespace navkiln {

// Indexes a mesh at the first question, since that takes longer than a pass that has none.
class LazyQueries final : public MeshQueries {
 public:
  LazyQueries(const NavMesh& mesh, Snap snap) : mesh_(mesh), snap_(snap) {}

  [[nodiscard]] const MeshIndex& index() const {
    return *index_.get([&] { return std::make_unique<MeshIndex>(mesh_, snap_); });
  }

  [[nodiscard]] const MeshView& mesh() const override { return index().mesh(); }
  [[nodiscard]] std::span<const PolygonId> replaced() const override { return {}; }
  [[nodiscard]] IdRange<PolygonId> pieces(PolygonId original) const override {
    return index().pieces(original);
  }
  [[nodiscard]] PolygonId origin(PolygonId polygon) const override { return polygon; }
  [[nodiscard]] IslandId island(PolygonId polygon) const override {
    return index().island(polygon);
  }
  void list_polygons(const Bounds& region, Array<PolygonId>& found) const override {
    index().list_polygons(region, found);
  }
  [[nodiscard]] double epsilon() const override { return index().epsilon(); }
  [[nodiscard]] std::optional<MeshPoint> nearest(Vec3 point, Snap snap,
                                                 const AreaCosts* costs) const override {
    return index().nearest(point, snap, costs);
  }
  [[nodiscard]] double height(PolygonId polygon, Vec3 point) const override {
    return index().height(polygon, point);
  }
  [[nodiscard]] std::optional<double> walk_straight(const MeshPoint& from, const MeshPoint& to,
                                                    const AreaCosts& costs,
                                                    Corridor* crossed) const override {
    return index().walk_straight(from, to, costs, crossed);
  }

 private:
  const NavMesh& mesh_;
  Snap snap_;
  Lazy<std::unique_ptr<MeshIndex>> index_;
};

}  // namespace navkiln
