#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <array>
#include <navkiln/stages/partition.hpp>
#include <stdexcept>
#include <vector>

namespace navkiln {
namespace {

// CGAL's triangulations are under the GPL, and so is this library once it is built.

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;

// A face keeps the ids of its corners, because at a pinch two vertices share one point.
using FaceBase = CGAL::Triangulation_face_base_with_info_2<std::array<VertexId, 3>, Kernel>;
using Structure = CGAL::Triangulation_data_structure_2<
    CGAL::Triangulation_vertex_base_2<Kernel>,
    CGAL::Constrained_triangulation_face_base_2<Kernel, FaceBase>>;
using Triangulation = CGAL::Constrained_Delaunay_triangulation_2<Kernel, Structure>;
using Handle = Triangulation::Vertex_handle;

// With Z before X, CGAL's counter-clockwise is ours.
std::vector<Handle> insert_ring(const Outlines& outlines, IdRange<CornerId> ring,
                                Triangulation& triangulation) {
  std::vector<Handle> handles;
  for (const CornerId corner : ring) {
    const Vec3 position = outlines.position(corner);
    const auto near = handles.empty() ? Triangulation::Face_handle() : handles.back()->face();
    handles.push_back(triangulation.insert({position.z, position.x}, near));
  }
  return handles;
}

// Names the corner of each face in the wedge that opens to the left of an edge. Those are the faces
// inside the outline, and each is complete once it has all three names.
void name_wedge(Handle from, Handle to, VertexId vertex, const Outline& outline,
                const Triangulation& triangulation, Polygons& triangles) {
  Triangulation::Face_handle face;
  int opposite = 0;
  if (!triangulation.is_edge(from, to, face, opposite)) {
    throw std::invalid_argument("a vertex of an outline lies on one of its edges");
  }
  if (face->vertex(Triangulation::ccw(opposite)) != from) face = face->neighbor(opposite);
  while (true) {
    const int corner = face->index(from);
    std::array<VertexId, 3>& names = face->info();
    names[corner] = vertex;
    if (names[0].valid() && names[1].valid() && names[2].valid()) {
      triangles.add(names, outline.region, outline.area);
    }
    if (face->is_constrained(Triangulation::ccw(corner))) return;
    face = face->neighbor(Triangulation::ccw(corner));
  }
}

void triangulate(const Outlines& outlines, const Outline& outline, Polygons& triangles) {
  Triangulation triangulation;
  std::vector<std::vector<Handle>> rings;
  for (const RingId ring : outline.rings) {
    rings.push_back(insert_ring(outlines, outlines.rings[ring], triangulation));
  }
  for (const std::vector<Handle>& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      triangulation.insert_constraint(ring[i], ring[(i + 1) % ring.size()]);
    }
  }
  for (std::uint32_t r = 0; r < rings.size(); ++r) {
    const auto corners = outlines.corners[outlines.rings[outline.rings.first + r]];
    for (std::size_t i = 0; i < corners.size(); ++i) {
      name_wedge(rings[r][i], rings[r][(i + 1) % corners.size()], corners[i].vertex, outline,
                 triangulation, triangles);
    }
  }
}

class Cgal final : public Partition {
 public:
  static PluginInfo describe() {
    return {
        .name = "cgal",
        .summary = "CGAL's constrained Delaunay triangulation, which has the fewest slivers (GPL)",
        .citation = "Chew, Constrained Delaunay Triangulations, 1989"};
  }

  Polygons partition(const PartitionRequest& request, Context& context) const override {
    Polygons triangles(request.outlines.vertices, context.scratch());
    for (const Outline& outline : request.outlines.outlines) {
      triangulate(request.outlines, outline, triangles);
    }
    return triangles;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Cgal)
