#pragma once

#include <array>
#include <cstdint>
#include <navkiln/map_turn.hpp>
#include <navkiln/stages/planner.hpp>
#include <navkiln/tile.hpp>

namespace navkiln {

using SampleId = Id<struct SampleTag>;

// A cell whose centre lies on the mesh. Where storeys overlap, a cell has a sample on each.
struct Sample {
  std::int32_t row = 0;
  std::int32_t column = 0;
  PolygonId polygon;
  std::array<SampleId, 4> neighbours;  // by `Side`: those to which one can walk straight
  Area area = Area::ground;

  // A bit for each move. Move `side` is straight, and move `4 + side` is the diagonal between that
  // side and the next.
  std::uint8_t moves = 0;
  std::uint8_t mixed = 0;  // the moves that touch another area type
};

// The cells of a mesh's grid, which may be turned, in another size.
class Cells {
 public:
  Cells(const NavMesh& mesh, double cell)
      : grid_{.origin = mesh.grid.origin, .cell = cell},
        turn_(mesh.grid.origin, mesh.grid_yaw),
        back_(turn_.inverse()) {}

  [[nodiscard]] double size() const { return grid_.cell; }

  // The point as it would lie if the cells were not turned.
  [[nodiscard]] Vec3 unturned(Vec3 point) const { return back_(point); }
  [[nodiscard]] Vec3 from_world(Vec3 point) const { return grid_.from_world(back_(point)); }
  [[nodiscard]] Vec3 centre(std::int32_t column, std::int32_t row) const {
    return turn_(
        {grid_.origin.x + (column + 0.5) * size(), 0, grid_.origin.z + (row + 0.5) * size()});
  }

 private:
  Grid grid_;
  MapTurn turn_;
  MapTurn back_;
};

// A mesh sampled at the centres of square cells.
class Lattice {
 public:
  Lattice(const PrepareRequest& request, double cell, bool diagonals, Context& context);

  [[nodiscard]] const Cells& cells() const { return cells_; }
  [[nodiscard]] bool has_diagonals() const { return diagonals_; }
  [[nodiscard]] const Table<SampleId, Sample>& samples() const { return samples_; }

  // Its height is left at 0.
  [[nodiscard]] MeshPoint centre(SampleId id) const {
    const Sample& sample = samples_[id];
    return {cells_.centre(sample.column, sample.row), sample.polygon};
  }

  // The nearest sample in or beside the point's cell to which one can walk straight. May be none.
  [[nodiscard]] SampleId nearest_in_view(const MeshPoint& point, const AreaCosts& costs) const;

  // The sample of a portal's own polygon that is nearest to its middle. May be none.
  [[nodiscard]] SampleId anchor(CornerId portal) const { return anchors_[portal]; }

 private:
  void sample(const DeclareMemory& declare_memory, const Context& context);
  void link_sides(SampleId id, Side side, const AreaCosts& open, Corridor& crossed);
  void link_diagonal(SampleId id, Side side, const AreaCosts& open, Corridor& crossed);
  bool add_move(SampleId from, SampleId to, int move, const AreaCosts& open, Corridor& crossed);
  void find_anchors(const Context& context);

  // Those of a row, from one column up to and with another.
  [[nodiscard]] IdRange<SampleId> samples_in(std::int32_t row, std::int32_t first,
                                             std::int32_t last) const;

  const MeshQueries& queries_;
  const NavMesh& mesh_;
  Cells cells_;
  bool diagonals_;
  Table<SampleId, Sample> samples_;  // by row, then by column
  Table<CornerId, SampleId> anchors_;
};

}  // namespace navkiln
