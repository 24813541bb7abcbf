#pragma once

#include <navkiln/scene.hpp>
#include <navkiln/sketch.hpp>
#include <string>

// What the page draws, as packets. page/api.js names their arrays.
namespace navkiln::viewer {

// Where a corner of a cell lies, on a map with Y up.
Vec3 corner_of(const GridMap& map, int column, int row);

// A 2D map becomes a floor with low walls.
std::string draw_level(const Scene& scene, Vec3 origin);

std::string draw_mesh(const NavMesh& mesh, Vec3 origin);

std::string draw_sketch(const Sketch& sketch, Vec3 origin);

}  // namespace navkiln::viewer
