#pragma once

#include <array>
#include <map>
#include <navkiln/agent.hpp>
#include <navkiln/frame.hpp>
#include <navkiln/id.hpp>
#include <navkiln/link.hpp>
#include <optional>
#include <string>
#include <vector>

namespace navkiln {

// A polygon as a file has it: wound either way, and not always convex. Only `vertices` is needed.
struct Face {
  std::vector<VertexId> vertices;
  std::string area;         // the name of its area type; empty for "ground"
  std::vector<bool> walls;  // for the edge from each vertex to the next: never join anything here
  std::vector<std::array<Vec3, 3>> detail;  // triangles that cover it, with truer heights
  std::map<std::string, double> attributes;
  PartId part;  // its names in `Scene::parts`, from a format that holds levels too
  Tags tags;
};

// A navigation mesh that another tool made, in the file's coordinates. The importer applies
// `[input]`, welds the vertices, and joins faces along every edge that is not a wall. If all faces
// are bare triangles, it first looks for the polygons that they were cut from.
struct FinishedMesh {
  Table<VertexId, Vec3> vertices;
  std::vector<Face> faces;
  std::vector<Link> links;

  // Neighbours share their vertex ids already, and `walls` marks the other edges. Nothing then
  // moves by more than a float's rounding.
  bool welded = false;

  // How far apart in height two faces may be along an edge that joins them, if the format allows
  // more than `import.weld_height`.
  double seam_height = 0;

  // What the file says of itself. The config wins over the agent and the costs.
  std::optional<Frame> frame;  // if the format decides which axis is up, not `input.up`
  std::optional<Agent> agent;
  std::map<std::string, double> costs;  // by area type
};

}  // namespace navkiln
