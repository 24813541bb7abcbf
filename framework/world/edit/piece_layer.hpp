#pragma once

#include "island_mending.hpp"
#include "patch_drafts.hpp"

namespace navkiln::carving {

// Takes the pieces of sectors out of a version's tables, puts their new ones in, and joins those to
// their neighbours.
class PieceLayer {
 public:
  PieceLayer(VersionState& state, PatchDrafts& drafts, IslandChange& islands, Memory* memory);

  void lift(PolygonId polygon, Sector& leaf);

  // Lifts a leaf, and has `finish` lay it again.
  void renew(PolygonId polygon, Sector& leaf);

  [[nodiscard]] bool has_lifted_from(PolygonId polygon) const { return work_.contains(polygon); }

  // Returns the original polygons whose pieces are not what they were.
  Array<PolygonId> finish();

 private:
  // What is to be done in one original polygon.
  struct Work {
    Array<Sector*> leaves;
    Array<PolygonId> free;    // the numbers of lifted pieces, and later those for the new ones
    std::uint32_t count = 0;  // of all its pieces, in the end
  };

  Work& work_in(PolygonId polygon);
  void unlink(CornerId edge);

  void make_room(PolygonId polygon, Work& work);
  void renew_owner(PolygonId polygon, PolygonId piece);
  void lay(PolygonId polygon, Work& work);
  void restore(PolygonId polygon);
  void join(PolygonId polygon, const RimEdge& edge);

  VersionState& state_;
  const MeshView& mesh_;  // the ground
  PatchDrafts& drafts_;
  Memory* memory_;
  std::pmr::map<PolygonId, Work> work_;
  Array<std::pair<PolygonId, CornerId>> bared_;  // the edges that led into lifted pieces
  IslandChange& islands_;
};

}  // namespace navkiln::carving
