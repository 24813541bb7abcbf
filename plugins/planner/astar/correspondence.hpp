#pragma once

#include <vector>

#include "terrain.hpp"

namespace navkiln::astar {

// Where the polygons of a later version lie on a terrain. Most are the terrain's own, with the same
// numbers. Edits have cut the others anew.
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

  [[nodiscard]] MeshPoint on_terrain(const MeshPoint& point) const;

  // The highest of the terrain's under a polygon.
  [[nodiscard]] double rate_under(PolygonId polygon) const;

 private:
  const MeshQueries& version_;
  const Terrain& terrain_;
  PolygonId first_piece_;
  bool has_pieces_;  // the terrain
  std::vector<bool> shared_pieces_;
};

}  // namespace navkiln::astar
