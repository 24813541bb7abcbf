#pragma once

#include <array>
#include <navkiln/frame.hpp>
#include <navkiln/nav_mesh.hpp>
#include <string>
#include <vector>

namespace navkiln {

// The share of `validate` that memory safety needs: every index is in range, every number is
// finite, and neighbours point at each other. Islands are not looked at. Empty if all is well.
std::vector<std::string> validate_structure(const NavMesh& mesh);

// The share of `validate` that looks at each polygon's outline, for a mesh of sound structure.
// Gives the first fault, or nothing.
std::string first_outline_fault(const NavMesh& mesh, Frame frame);

// The share of `validate` that looks at pairs, for a mesh whose polygons are sound: those that
// overlap at one height, or lie back to back there.
std::vector<std::array<PolygonId, 2>> clashing_polygons(const NavMesh& mesh);

}  // namespace navkiln
