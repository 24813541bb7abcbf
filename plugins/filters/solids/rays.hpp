#pragma once

#include <navkiln/stages/filter.hpp>

namespace navkiln::solids {

// Where the ray straight up from a floor meets a face.
struct Crossing {
  SpanId span;
  std::uint32_t face = 0;  // its place in the tile's `scene_triangles`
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
  Rays(const FilterRequest& request, const SpanAreas& areas);

  // Those that any ray meets from behind.
  [[nodiscard]] Array<std::uint32_t> faces_left_by(Memory* memory) const;

  // Adds the crossings of a face. With a solid, only those from floors that it may enclose.
  void cross(std::uint32_t face, const Shell* solid, Array<Crossing>& crossings) const;

 private:
  template <class Visit>
  bool any_crossing(std::array<Vec3, 3> corners, double lowest, const Visit& visit) const;
  [[nodiscard]] std::array<Vec3, 3> on_grid(std::uint32_t face) const;
  [[nodiscard]] double lowest_floor_in(const Shell& solid) const;
  [[nodiscard]] bool is_sealed(const Rim& rim, Vec3 floor) const;

  const FilterRequest& request_;
  const SpanAreas& areas_;
  double lowest_start_ = infinity;  // of the rays that have anything above them, in steps
};

std::array<Vec3, 3> corners_of(std::uint32_t face, const FilterRequest& request);

// The widest gap under a solid with no bottom face that still counts as sealed.
double widest_gap(const FilterRequest& request);

// In the order of their spans.
Array<Passage> passages_of(Array<Crossing> crossings);

}  // namespace navkiln::solids
