#pragma once

#include <navkiln/compiler.hpp>
#include <vector>

#include "terrain.hpp"

namespace navkiln::astar {

// Where the polygons of a later version lie on a terrain. Most are the terrain's own, with the same
// numbers. Edits have cut others anew, and tiles may have brought some again under other numbers.
class Correspondence {
 public:
  // Both must outlive it.
  Correspondence(const MeshQueries& version, const Terrain& terrain);

  // Whether the terrain has that very polygon, with the same corners.
  [[nodiscard]] bool is_shared(PolygonId polygon) const {
    if (polygon < first_piece_) return !has_pieces_ || !terrain_.mesh().is_gap(polygon);
    const std::size_t piece = polygon.value - first_piece_.value;
    return piece < shared_pieces_.size() && shared_pieces_[piece];
  }

  // What to add to the numbers of a polygon's corners to get the terrain's, or else `no_shift`.
  static constexpr std::uint32_t no_shift = 1U << 31;
  [[nodiscard]] NAVKILN_ALWAYS_INLINE std::uint32_t corner_shift(PolygonId polygon) const {
    return is_shared(polygon) ? 0 : shift_to_match(polygon);
  }

  // Finds those of some laid polygons that the terrain has too, with the same area type and no
  // other neighbours. Only those whose rate is among `rates`, by area type, are looked for.
  void match(std::span<const PolygonId> laid, std::span<const double> rates);

  // Whether it lies in a laid tile, and has no match.
  [[nodiscard]] bool is_new(PolygonId polygon) const {
    return polygon >= first_piece_ && !match_of(polygon).valid() &&
           version_.origin(polygon) >= first_piece_;
  }

  // Its polygon must not be new.
  [[nodiscard]] MeshPoint on_terrain(const MeshPoint& point) const;

  // The highest of the terrain's under a polygon.
  [[nodiscard]] double rate_under(PolygonId polygon) const;

 private:
  [[nodiscard]] PolygonId match_of(PolygonId polygon) const {
    const std::uint32_t index = polygon.value - first_piece_.value;
    return index < matches_.size() ? matches_[index] : PolygonId();
  }
  [[nodiscard]] NAVKILN_PURE std::uint32_t shift_to_match(PolygonId polygon) const;
  [[nodiscard]] bool has_other_neighbours(PolygonId matched) const;

  const MeshQueries& version_;
  const Terrain& terrain_;
  PolygonId first_piece_;
  bool has_pieces_;  // the terrain
  std::vector<bool> shared_pieces_;
  std::vector<PolygonId> matches_;  // like those, from the first piece on
};

}  // namespace navkiln::astar
