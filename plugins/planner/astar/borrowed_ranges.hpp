#pragma once

#include <optional>
#include <unordered_map>

#include "correspondence.hpp"
#include "guide.hpp"

namespace navkiln::astar {

// Most new polygons of a tile that was baked again lie where ground was before. Their vertices
// borrow the landmarks' distances from the terrain under them.
class BorrowedRanges {
 public:
  // All must outlive it, and the guide must have landmarks on the ground.
  BorrowedRanges(const MeshQueries& version, const Guide& guide, const Correspondence& places)
      : version_(version), guide_(guide), places_(places) {}

  // Borrows for a new polygon. Returns whether the landmarks still hold in it: it has terrain
  // under each corner, and their distances differ by no more than the ways across it cost.
  bool borrow_for(PolygonId polygon);

  // In a polygon in which the landmarks hold.
  [[nodiscard]] Landmarks::Range range_of(const MeshPoint& point) const;

  // Of a point of the terrain's own ground.
  [[nodiscard]] Landmarks::Range own_range_of(const MeshPoint& point) const {
    return guide_.landmarks->range_of(places_.on_terrain(point));
  }

 private:
  struct Sample {
    Vec3 position;
    Landmarks::Range range;
  };

  std::optional<Landmarks::Range> range_under(Vec3 point);
  [[nodiscard]] double rate_in(PolygonId polygon) const;
  [[nodiscard]] double margin() const;

  const MeshQueries& version_;
  const Guide& guide_;
  const Correspondence& places_;
  std::unordered_map<std::uint32_t, std::optional<Landmarks::Range>> of_vertex_;
  std::vector<Sample> samples_;
  Array<PolygonId> near_;
};

}  // namespace navkiln::astar
