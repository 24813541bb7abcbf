#pragma once

#include "seam_mending.hpp"
#include "stage_context.hpp"

namespace navkiln::carving {

// Brings the polygons of a version into line with the volumes that were added and removed. The
// ground must stay as it is meanwhile.
class Patcher {
 public:
  Patcher(VersionState& state, const ConvexStages& stages, Budget& budget, StageContext& context,
          IslandChange& islands, Memory* memory);

  // Puts a footprint on each polygon that the volume's shapes cover.
  void add(const std::shared_ptr<const Entry>& volume);
  void remove(const Entry& volume);

  // Takes all footprints off a polygon, and reads its corners from the ground again.
  void bare(PolygonId polygon);

  // Puts the footprints of all the volumes in force on polygons that have none.
  void cover(std::span<const PolygonId> polygons);

  // Returns the original polygons whose pieces are not what they were.
  Array<PolygonId> finish();

 private:
  template <class ForEachPolygon>
  void add(const std::shared_ptr<const Entry>& volume, const ForEachPolygon& for_each_polygon);
  template <class Change>
  void count(PolygonId polygon, const Shape& shape, int difference, const Change& change);
  void reshape(PolygonId polygon, Sector& sector, const Precision& precision);
  void recut(PolygonId polygon, Sector& leaf, const Precision& precision);
  void drop_cut(PolygonId polygon, Sector& leaf);
  void retire(PolygonId polygon, Sector& leaf);

  VersionState& state_;
  const MeshLookup& ground_;
  const ConvexStages& stages_;
  Budget& budget_;
  StageContext& context_;
  Memory* memory_;
  PatchDrafts drafts_;
  PieceLayer layer_;
  SeamMender seams_;
};

}  // namespace navkiln::carving
