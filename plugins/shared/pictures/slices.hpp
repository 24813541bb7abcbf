#pragma once

#include <array>
#include <navkiln/diagram.hpp>
#include <navkiln/nav_mesh.hpp>
#include <optional>
#include <span>
#include <vector>

namespace navkiln::pictures {

using Segment = std::array<Vec3, 2>;

// What a mesh has between two heights.
struct Slice {
  // A convex part of a detail triangle.
  struct Piece {
    PolygonId polygon;
    std::uint32_t size = 0;  // how many of `points` are its corners
    Vec3 normal;             // of length 1
  };

  std::vector<Piece> pieces;
  std::vector<Vec3> points;
  std::vector<Segment> walls;  // with the mesh on their left
  std::vector<Segment> portals;
};

// A mesh cut into level slices. Seen from anywhere above, only a higher slice can hide a lower one.
// So painting them in turn is right even for a spiral, which no order of whole polygons is.
struct SlicedMesh {
  double low = 0;
  double high = 0;
  std::vector<Slice> slices;  // equally thick, from `low` to `high`; none if nothing is left
};

// Only what lies from `min_height` to `max_height` is kept. Polygons need not have detail. A
// diagram gives the lines, and the heights that the slices span.
SlicedMesh slice_mesh(const NavMesh& mesh, double min_height, double max_height,
                      const Diagram* diagram = nullptr);

// The part of a segment between two heights.
std::optional<Segment> between_heights(const Segment& segment, double low, double high);

}  // namespace navkiln::pictures
