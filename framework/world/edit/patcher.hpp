#pragma once

#include "seam_mending.hpp"
#include "stage_context.hpp"

namespace navkiln::carving {

// Brings the polygons of a version into line with the volumes that were added and removed.
class Patcher {
 public:
  Patcher(VersionState& state, const ConvexStages& stages, Budget& budget, StageContext& context,
          Memory* memory);

  // Puts a footprint on each polygon that the entry's shapes cover, and lists them in it.
  void add(const std::shared_ptr<Entry>& entry);
  void remove(const Entry& entry);

  // Returns the original polygons whose pieces are not what they were in `before`.
  Array<PolygonId> finish(const VersionState& before);

 private:
  template <class Change>
  void count(PolygonId polygon, const Shape& shape, int difference, const Change& change);
  void reshape(PolygonId polygon, Sector& sector);
  void recut(PolygonId polygon, Sector& leaf);
  void drop_cut(PolygonId polygon, Sector& leaf);
  void retire(PolygonId polygon, Sector& leaf);

  VersionState& state_;
  const NavMesh& mesh_;
  const ConvexStages& stages_;
  Budget& budget_;
  StageContext& context_;
  Memory* memory_;
  PatchDrafts drafts_;
  PieceLayer layer_;
  SeamMender seams_;
};

}  // namespace navkiln::carving
