#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <navkiln/kit/geometry/segments.hpp>
#include <navkiln/kit/search/cell_raster.hpp>
#include <navkiln/stages/planner.hpp>
#include <sstream>
#include <string>
#include <tuple>

namespace navkiln::kit {

using CellId = Id<struct GridCellTag>;

// A cell whose centre lies on the mesh. Where storeys overlap, each has its own.
struct GridCell {
  std::int32_t row = 0;
  std::int32_t column = 0;
  PolygonId polygon;
  std::array<CellId, 4> neighbours;  // by `Side`: those to which one can walk straight
  Area area = Area::ground;

  // A bit for each move. Move `side` is straight, and move `4 + side` is the diagonal between that
  // side and the next.
  std::uint8_t moves = 0;
  std::uint8_t mixed = 0;  // the moves that touch another area type
};

struct CellGridOptions {
  std::string planner;    // its name, for messages about its parameter `cell`
  double cell = 0;        // 0 takes the mesh's own
  bool diagonals = true;  // they cut no corner
};

// A mesh as a grid of cells that knows its storeys: cells are neighbours only if one can walk
// straight between their centres.
class CellGrid {
 public:
  static constexpr std::int64_t most_cells = 1 << 26;

  static Parameter cell_parameter() {
    return {.name = "cell",
            .default_value = 0.0,
            .min = 0,
            .max = 1e9,
            .unit = "level units",
            .help = "The side of a cell. 0 takes the mesh's own grid"};
  }

  // Declares its memory, and stops if it is cancelled.
  CellGrid(const PrepareRequest& request, const CellGridOptions& options, Context& context)
      : queries_(request.queries),
        mesh_(request.mesh),
        raster_(mesh_, options.cell > 0 ? options.cell : mesh_.grid.cell),
        diagonals_(options.diagonals) {
    const std::size_t count = count_cells("planner." + options.planner);
    request.declare_memory(count * sizeof(GridCell));
    add_cells(count, context);
    context.count("samples", static_cast<std::int64_t>(count));
    link_cells(context);
    find_anchors(context);
  }

  [[nodiscard]] const NavMesh& mesh() const { return mesh_; }
  [[nodiscard]] const CellRaster& raster() const { return raster_; }
  [[nodiscard]] bool has_diagonals() const { return diagonals_; }
  [[nodiscard]] const Table<CellId, GridCell>& cells() const { return cells_; }

  // Its height is left at 0.
  [[nodiscard]] MeshPoint centre(CellId id) const {
    const GridCell& cell = cells_[id];
    return {raster_.centre(cell.column, cell.row), cell.polygon};
  }

  // The cell of a portal's own polygon that is nearest to its middle. May be none.
  [[nodiscard]] CellId anchor(CornerId portal) const { return anchors_[portal]; }

  // The nearest cell at or beside the point to which one can walk straight. May be none.
  [[nodiscard]] CellId nearest_in_view(const MeshPoint& point, const AreaCosts& costs) const {
    const Vec3 on_grid = raster_.from_world(point.position);
    const auto own_column = static_cast<std::int32_t>(std::floor(on_grid.x));
    const auto own_row = static_cast<std::int32_t>(std::floor(on_grid.z));
    CellId nearest;
    double least = infinity;
    for (const std::int32_t row : {own_row, own_row - 1, own_row + 1}) {
      for (const CellId id : cells_in(row, own_column - 1, own_column + 1)) {
        const double gap = ground_distance_squared(point.position, centre(id).position);
        if (gap >= least || !queries_.walk_straight(point, centre(id), costs, nullptr)) continue;
        least = gap;
        nearest = id;
      }
    }
    return nearest;
  }

 private:
  static void stop_now_and_then(CellId id, const Context& context) {
    if (id.value % 4096 == 0) context.stop_if_cancelled();
  }

  [[nodiscard]] std::size_t count_cells(const std::string& table) const {
    if (const auto count = raster_.count(most_cells)) return *count;
    std::ostringstream problem;
    problem << table << ": cells of " << raster_.cell() << " are too small for a mesh of this size";
    throw Error(problem.str(), "raise " + table + ".cell: the planner takes up to " +
                                   std::to_string(most_cells) + " cells");
  }

  void add_cells(std::size_t count, const Context& context) {
    cells_.reserve(count);
    for (const PolygonId polygon : mesh_.polygons.ids()) {
      context.stop_if_cancelled();
      const Area area = mesh_.polygons[polygon].area;
      const CellRaster::Run rows = raster_.rows_of(polygon);
      for (std::int32_t row = rows.first; row < rows.end; ++row) {
        const CellRaster::Run columns = raster_.columns_of(polygon, row);
        for (std::int32_t column = columns.first; column < columns.end; ++column) {
          cells_.add({.row = row, .column = column, .polygon = polygon, .area = area});
        }
      }
    }
    std::sort(cells_.begin(), cells_.end(), [](const GridCell& a, const GridCell& b) {
      return std::tie(a.row, a.column, a.polygon) < std::tie(b.row, b.column, b.polygon);
    });
  }

  void link_cells(Context& context) {
    const AreaCosts open{.of_area = std::vector(mesh_.area_names.size(), 1.0)};
    Corridor crossed(context.scratch());
    for (const CellId id : cells_.ids()) {
      stop_now_and_then(id, context);
      for (const Side side : {high_x, high_z}) link_sides(id, side, open, crossed);
    }
    for (const CellId id : diagonals_ ? cells_.ids() : IdRange<CellId>{}) {
      stop_now_and_then(id, context);
      for (const Side side : {low_x, high_z}) link_diagonal(id, side, open, crossed);
    }
  }

  // A straight walk tells which of the next column's storeys is this one's.
  void link_sides(CellId id, Side side, const AreaCosts& open, Corridor& crossed) {
    GridCell& here = cells_[id];
    const std::int32_t column = here.column + side_dx[side];
    for (const CellId other : cells_in(here.row + side_dz[side], column, column)) {
      CellId& back = cells_[other].neighbours[opposite_side(side)];
      if (back.valid() || !add_move(id, other, side, open, crossed)) continue;
      here.neighbours[side] = other;
      back = id;
      return;
    }
  }

  // No corner is cut: both ways round by two straight moves must lead to the same cell.
  void link_diagonal(CellId id, Side side, const AreaCosts& open, Corridor& crossed) {
    const CellId one = cells_[id].neighbours[side];
    const CellId other = cells_[id].neighbours[next_side(side)];
    if (!one.valid() || !other.valid()) return;
    const CellId across = cells_[one].neighbours[next_side(side)];
    if (!across.valid() || across != cells_[other].neighbours[side]) return;
    add_move(id, across, 4 + side, open, crossed);
  }

  // Adds the move both ways, if one can walk it.
  bool add_move(CellId from, CellId to, int move, const AreaCosts& open, Corridor& crossed) {
    GridCell& start = cells_[from];
    GridCell& end = cells_[to];
    crossed.clear();
    if (start.polygon != end.polygon &&
        !queries_.walk_straight(centre(from), centre(to), open, &crossed)) {
      return false;
    }
    const int back = (move & 4) | ((move + 2) & 3);
    start.moves |= 1 << move;
    end.moves |= 1 << back;
    if (std::any_of(crossed.begin(), crossed.end(), [&](CornerId portal) {
          return mesh_.polygons[mesh_.corners[portal].neighbour].area != start.area;
        })) {
      start.mixed |= 1 << move;
      end.mixed |= 1 << back;
    }
    return true;
  }

  void find_anchors(const Context& context) {
    anchors_.resize(mesh_.corners.size());
    for (const CellId id : cells_.ids()) {
      stop_now_and_then(id, context);
      for (const CornerId edge : mesh_.polygons[cells_[id].polygon].corners) {
        if (!mesh_.corners[edge].neighbour.valid()) continue;
        const auto gap = [&](CellId cell) {
          return ground_distance_squared(middle_of(mesh_, edge), centre(cell).position);
        };
        if (!anchors_[edge].valid() || gap(id) < gap(anchors_[edge])) anchors_[edge] = id;
      }
    }
  }

  // Those of a row, from one column up to and with another.
  [[nodiscard]] IdRange<CellId> cells_in(std::int32_t row, std::int32_t first,
                                         std::int32_t last) const {
    auto cell = std::partition_point(cells_.begin(), cells_.end(), [&](const GridCell& each) {
      return std::tie(each.row, each.column) < std::tie(row, first);
    });
    const CellId begin(cell - cells_.begin());
    while (cell != cells_.end() && cell->row == row && cell->column <= last) ++cell;
    return {begin, CellId(cell - cells_.begin())};
  }

  const MeshQueries& queries_;
  const NavMesh& mesh_;
  CellRaster raster_;
  bool diagonals_;
  Table<CellId, GridCell> cells_;  // by row, then by column
  Table<CornerId, CellId> anchors_;
};

}  // namespace navkiln::kit
