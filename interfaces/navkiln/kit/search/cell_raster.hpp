#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <navkiln/map_turn.hpp>
#include <navkiln/nav_mesh.hpp>
#include <optional>

namespace navkiln::kit {

// Square cells on a mesh's grid, which may be turned, and the cell centres that each polygon holds.
class CellRaster {
 public:
  // Cells in a line, from `first` up to but without `end`.
  struct Run {
    std::int32_t first = 0;
    std::int32_t end = 0;

    [[nodiscard]] std::int64_t size() const { return std::int64_t{end} - first; }
  };

  CellRaster(const NavMesh& mesh, double cell)
      : mesh_(mesh),
        grid_{.origin = mesh.grid.origin, .cell = cell},
        turn_(mesh.grid.origin, mesh.grid_yaw),
        back_(turn_.inverse()) {}

  [[nodiscard]] double cell() const { return grid_.cell; }

  // The point as it would lie if the cells were not turned.
  [[nodiscard]] Vec3 unturned(Vec3 point) const { return back_(point); }
  [[nodiscard]] Vec3 from_world(Vec3 point) const { return grid_.from_world(back_(point)); }
  [[nodiscard]] Vec3 centre(std::int32_t column, std::int32_t row) const {
    return turn_(
        {grid_.origin.x + (column + 0.5) * cell(), 0, grid_.origin.z + (row + 0.5) * cell()});
  }

  [[nodiscard]] Run rows_of(PolygonId polygon) const {
    Bounds bounds;
    for (const CornerId edge : mesh_.polygons[polygon].corners) {
      bounds.add(from_world(mesh_.start(edge)));
    }
    return {first_centre_from(bounds.low.z), first_centre_from(bounds.high.z)};
  }

  // A polygon owns the centres on its low edges, and not those on its high ones. Both polygons at a
  // portal work out the same crossings, so no centre is lost between them or taken twice.
  [[nodiscard]] Run columns_of(PolygonId polygon, std::int32_t row) const {
    Bounds crossings;
    for (const CornerId edge : mesh_.polygons[polygon].corners) {
      Vec3 low = from_world(mesh_.start(edge));
      Vec3 high = from_world(mesh_.end(edge));
      if (high.z < low.z) std::swap(low, high);
      if (row < first_centre_from(low.z) || row >= first_centre_from(high.z)) continue;
      crossings.add(lerp(low, high, std::clamp((row + 0.5 - low.z) / (high.z - low.z), 0.0, 1.0)));
    }
    return {first_centre_from(crossings.low.x), first_centre_from(crossings.high.x)};
  }

  // How many centres the mesh holds. Nothing if there are over `most` of them, or of rows to look
  // through: a long sliver has little area.
  [[nodiscard]] std::optional<std::size_t> count(std::int64_t most) const {
    constexpr double farthest_cell = 1 << 30;
    for (const Vec3 vertex : mesh_.vertices) {
      if (ground_distance({}, from_world(vertex)) > farthest_cell) return {};
    }
    std::int64_t all_rows = 0;
    for (const PolygonId polygon : mesh_.polygons.ids()) all_rows += rows_of(polygon).size();
    if (all_rows > most) return {};

    std::int64_t centres = 0;
    for (const PolygonId polygon : mesh_.polygons.ids()) {
      const Run rows = rows_of(polygon);
      for (std::int32_t row = rows.first; row < rows.end; ++row) {
        centres += columns_of(polygon, row).size();
        if (centres > most) return {};
      }
    }
    return static_cast<std::size_t>(centres);
  }

 private:
  // The first cell whose centre is at or past a grid coordinate.
  static std::int32_t first_centre_from(double coordinate) {
    return static_cast<std::int32_t>(std::ceil(coordinate - 0.5));
  }

  const NavMesh& mesh_;
  Grid grid_;
  MapTurn turn_;
  MapTurn back_;
};

}  // namespace navkiln::kit
