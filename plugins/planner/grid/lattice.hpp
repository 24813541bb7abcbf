#pragma once

#include <array>
#include <cstdint>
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

// A mesh sampled at the centres of square cells.
class Lattice {
 public:
  Lattice(const PrepareRequest& request, double cell, bool diagonals, Context& context);

  [[nodiscard]] double cell() const { return cell_; }
  [[nodiscard]] bool has_diagonals() const { return diagonals_; }
  [[nodiscard]] const Table<SampleId, Sample>& samples() const { return samples_; }

  // Its height is left at 0.
  [[nodiscard]] MeshPoint centre(SampleId id) const {
    const Sample& sample = samples_[id];
    return {{origin_.x + (sample.column + 0.5) * cell_, 0, origin_.z + (sample.row + 0.5) * cell_},
            sample.polygon};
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
  Vec3 origin_;
  double cell_;
  bool diagonals_;
  Table<SampleId, Sample> samples_;  // by row, then by column
  Table<CornerId, SampleId> anchors_;
};

}  // namespace navkiln
