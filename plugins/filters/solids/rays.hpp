#pragma once

#include <navkiln/stages/filter.hpp>

#include "shells.hpp"

namespace navkiln::solids {

// Where the ray straight up from a floor meets a face.
struct Crossing {
  SpanId span;
  FaceId face;
  const Shell* shell = nullptr;
  double height = 0;  // steps
  bool from_behind = false;
};

// All that one ray finds of one shell.
struct Passage {
  Crossing first;
  int winding = 0;  // the faces that it meets from behind, less those that it meets from the front
};

// Casts a ray up from each of a tile's spans that `areas` does not block.
class Rays {
 public:
  Rays(const WeldedMesh& mesh, const FilterRequest& request, const SpanAreas& areas)
      : mesh_(mesh), request_(request), areas_(areas) {}

  // Adds the crossings of a face. With a solid, only those from floors that it may enclose.
  void cross(FaceId face, const Shell* solid, Array<Crossing>& crossings) const;

 private:
  [[nodiscard]] Vec3 on_grid(Vec3 point) const;
  [[nodiscard]] double lowest_floor_in(const Shell& solid) const;
  [[nodiscard]] bool is_sealed(const Rim& rim, Vec3 floor) const;

  const WeldedMesh& mesh_;
  const FilterRequest& request_;
  const SpanAreas& areas_;
};

// The widest gap under a solid with no bottom face that still counts as sealed, in the mesh's
// quanta.
double widest_gap(const WeldedMesh& mesh, const FilterRequest& request);

// In the order of their spans.
Array<Passage> passages_of(Array<Crossing> crossings);

}  // namespace navkiln::solids
