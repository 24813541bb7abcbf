#pragma once

#include <functional>
#include <navkiln/diagram.hpp>
#include <navkiln/nav_mesh.hpp>
#include <string>

namespace navkiln {

// What one step of a bake made, in world coordinates with Y up, ready to be drawn.
struct Sketch {
  std::string step;  // a plugin, such as "filters/ledges", or one of the host's steps
  NavMesh faces;     // a heap of convex faces, which `diagram` describes
  Diagram diagram;

  // For each face. The top of a voxel span has the span's thickness, and a floor of the step
  // "distance-field" has its distance from a wall or its tile's edge. All others have 0.
  Table<PolygonId, double> measures;
};

struct SketchOptions {
  // Called for each agent's steps in order, from one thread, even when nothing is walkable.
  std::function<void(const Agent& agent, const Sketch& sketch)> receive;

  // Tiles are sketched only where they lie in this, seen from above, with Y up. Sketches take about
  // a kilobyte for each floor.
  Bounds window{{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}};
};

}  // namespace navkiln
