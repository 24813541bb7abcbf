#pragma once

#include <navkiln/mesh_point.hpp>
#include <navkiln/nav_mesh.hpp>
#include <navkiln/paged.hpp>
#include <span>
#include <string>

namespace navkiln {

using PassageId = Id<struct PassageTag>;

// One direction of a link, both of whose ends are on the mesh.
struct Passage {
  MeshPoint from;
  MeshPoint to;
  double length = 0;  // the link's own cost, or else its length; times the cost of `area`
  Area area = Area::ground;
  const Link* link = nullptr;
};

// One version of a mesh: the original, and what edits have made of it. It keeps the rules of
// `NavMesh`, and reads like one.
//
// An edit replaces an original polygon by pieces, whose numbers follow the originals'. All else
// keeps its number. The tables therefore have gaps, to which no edge, passage or query leads.
struct MeshView {
  const NavMesh* original = nullptr;
  Paged<VertexId, Vec3> vertices;
  Paged<CornerId, Corner> corners;
  Paged<PolygonId, Polygon> polygons;  // a gap has no corners; `island` is the original's
  Paged<PassageId, Passage> passages;  // a gap has no link
  Paged<PolygonId, IdRange<PassageId>> passages_from;  // may be empty if `passages` is
  std::span<const std::string> area_names;             // the original's, then those of edits
  std::span<const Tags> area_tags;                     // beside those, as far as any has tags

  [[nodiscard]] Vec3 start(CornerId edge) const { return vertices[corners[edge].vertex]; }
  [[nodiscard]] Vec3 end(CornerId edge) const { return vertices[corners[edge].next_vertex]; }

  [[nodiscard]] bool is_gap(PolygonId polygon) const { return polygons[polygon].corners.empty(); }

  [[nodiscard]] const std::string& area_name(PolygonId polygon) const {
    return area_names[static_cast<std::size_t>(polygons[polygon].area)];
  }
  [[nodiscard]] const Tags& tags(PolygonId polygon) const {
    return tags_of(area_tags, polygons[polygon].area);
  }
  [[nodiscard]] double ground_area(PolygonId polygon) const {
    return kit::signed_area(kit::ring_of(*this, polygon));
  }
  [[nodiscard]] Vec3 centre(PolygonId polygon) const { return centre_of(*this, polygon); }
};

}  // namespace navkiln
