#pragma once

#include <vector>

#include "welded_mesh.hpp"

namespace navkiln {

// Tells how a face's shell goes on across an edge. Where more than two faces meet, they are ordered
// round the edge, and two are paired if their backs bound one wedge. That keeps a solid apart from
// a floor or another solid with which it shares the edge.
class Junction {
 public:
  explicit Junction(WeldedMesh& mesh) : mesh_(mesh) {}

  // `face` runs from `from` to `to`.
  void cross(FaceId face, VertexId from, VertexId to);

  // None at an opening, and several where faces lie on each other. The relation is symmetric.
  [[nodiscard]] const std::vector<FaceId>& partners() const { return partners_; }

  // At an opening, the faces of other shells that go straight on.
  [[nodiscard]] const std::vector<FaceId>& continuations() const { return continuations_; }

 private:
  struct Spoke {
    Wing wing;
    double angle = 0;    // round the edge
    double nearest = 0;  // the narrowest wedge that it could bound
    bool paired = false;
  };

  static double wedge(const Spoke& a, const Spoke& b);
  void measure_angles(VertexId from, VertexId to);
  bool pair_narrowest(FaceId face);

  WeldedMesh& mesh_;
  std::vector<Wing> wings_;
  std::vector<Spoke> spokes_;
  std::vector<FaceId> partners_;
  std::vector<FaceId> continuations_;
};

}  // namespace navkiln
