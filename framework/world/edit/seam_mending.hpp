#pragma once

#include "piece_layer.hpp"

namespace navkiln::carving {

// Gives a seam a vertex wherever a cut on either side has a point. So the two sides need not agree,
// and there is still no T-junction.
class SeamMender {
 public:
  SeamMender(VersionState& state, PatchDrafts& drafts, PieceLayer& layer, Memory* memory);

  // Notes that a cut in that polygon has come (1) or gone (-1).
  void count(PolygonId polygon, const Cut& cut, int difference);

  // Makes and frees vertices, and has the sectors laid again that gain or lose a straight corner.
  void finish();

 private:
  struct Use {
    PolygonId polygon;  // the seam's owner
    SeamPlace place;
    Vec3 position;
    int difference = 0;
  };

  struct Update {
    PolygonId polygon;
    SeamVertex vertex;
  };

  void mend(const Use& use);
  void merge_updates();

  VersionState& state_;
  PatchDrafts& drafts_;
  PieceLayer& layer_;
  Array<Use> uses_;
  Array<Update> updates_;
};

}  // namespace navkiln::carving
