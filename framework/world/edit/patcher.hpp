#pragma once

#include <map>

#include "island_mending.hpp"
#include "stage_context.hpp"
#include "version_state.hpp"

namespace navkiln::carving {

// Brings the polygons of a version into line with the volumes that were added and removed.
class Patcher {
 public:
  Patcher(const VersionState& before, VersionState& state, Budget& budget, Memory* memory);

  // Puts a footprint on each polygon that the entry's shapes cover, and lists them in it.
  void add(const std::shared_ptr<Entry>& entry);
  void remove(const Entry& entry);

  // Returns the original polygons whose pieces are not what they were.
  Array<PolygonId> finish(const ConvexStages& stages, StageContext& context);

 private:
  struct Draft {
    Patch patch;
    bool stale = false;  // its pieces must be laid again
  };

  Draft& draft_of(PolygonId polygon);
  Draft& draft_to_recut(PolygonId polygon);
  void recut(PolygonId polygon, Draft& draft, const ConvexStages& stages, StageContext& context);
  [[nodiscard]] const Patch* patch_of(PolygonId polygon) const;

  void mend_seam(PolygonId polygon, CornerId edge);
  void lift(PolygonId polygon, Patch& patch);
  void restore(PolygonId polygon);
  void join(PolygonId polygon, CornerId edge);
  void commit();

  const VersionState& before_;
  VersionState& state_;
  const NavMesh& mesh_;
  Budget& budget_;
  Memory* memory_;
  std::pmr::map<PolygonId, Draft> drafts_;
  Array<Station> stations_;
  IslandChange islands_;
};

}  // namespace navkiln::carving
