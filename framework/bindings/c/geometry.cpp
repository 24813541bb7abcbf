#include "boundary.hpp"

using namespace navkiln;
using namespace navkiln::c_api;

namespace {

// What the arrays of a `NavkilnGeometry` point to.
class OwnedGeometry : public NavkilnGeometry {
 public:
  OwnedGeometry(const EditedMesh& edited, Frame frame)
      : NavkilnGeometry{.version = edited.version}, mesh_(edited.mesh), frame_(frame) {
    for (const Vec3 vertex : mesh_->vertices) vertices_.push_back(in_level(vertex));
    for (const Vec3 point : mesh_->surface.points) points_.push_back(in_level(point));
    for (const Corner& corner : mesh_->corners)
      corners_.push_back({corner.vertex.value, corner.neighbour.value});
    for (const auto& triangle : mesh_->surface.triangles) {
      for (const PointId point : triangle) triangles_.push_back(point.value);
    }
    for (const PolygonId polygon : mesh_->polygons.ids()) add_polygon(polygon, edited);
    for (const PolygonId id : edited.numbers.ids()) {
      if (edited.numbers[id].valid()) polygons_[edited.numbers[id].value].id = id.value;
    }
    for (const Link& link : mesh_->links) add_link(link);
    add_areas();
    for (const auto& [name, values] : mesh_->attributes) attributes_.push_back(name.c_str());

    lend(vertices_, vertices, vertex_count);
    lend(corners_, corners, corner_count);
    lend(polygons_, polygons, polygon_count);
    lend(points_, points, point_count);
    lend(links_, links, link_count);
    lend(lines_, lines, line_count);
    lend(areas_, areas, area_count);
    lend(attributes_, attributes, attribute_count);
    triangles = triangles_.data();
    triangle_count = triangles_.size() / 3;
  }

 private:
  template <class Item>
  static void lend(const std::vector<Item>& items, const Item*& first, size_t& count) {
    first = items.data();
    count = items.size();
  }

  [[nodiscard]] NavkilnVec3 in_level(Vec3 point) const { return to_c(frame_.to_level(point)); }

  void add_polygon(PolygonId id, const EditedMesh& edited) {
    const auto& [edges, island, area] = mesh_->polygons[id];
    const IdRange<TriangleId> detail = mesh_->surface.of_polygon[id];
    polygons_.push_back({id.value, edited.islands[island].value, static_cast<uint32_t>(area),
                         edges.first.value, edges.size(), detail.first.value, detail.size()});
    for (const CornerId edge : edges) {
      const PolygonId neighbour = mesh_->corners[edge].neighbour;
      if (neighbour < id) continue;
      lines_.push_back({in_level(mesh_->start(edge)), in_level(mesh_->end(edge)),
                        neighbour.valid() ? NAVKILN_LINE_PORTAL : NAVKILN_LINE_WALL,
                        static_cast<uint32_t>(area)});
    }
  }

  void add_link(const Link& link) {
    const auto area =
        static_cast<uint32_t>(find_area(mesh_->area_names, mesh_->area_tags, link.area, link.tags));
    const NavkilnVec3 from = in_level(link.from);
    const NavkilnVec3 to = in_level(link.to);
    links_.push_back({from, to, link.name.c_str(), area, link.both_ways ? 1 : 0});
    lines_.push_back({from, to, NAVKILN_LINE_LINK, area});
  }

  void add_areas() {
    tags_.resize(mesh_->area_names.size());
    for (size_t area = 0; area < tags_.size(); ++area) {
      for (const std::string& tag : navkiln::tags_of(mesh_->area_tags, static_cast<Area>(area)))
        tags_[area].push_back(tag.c_str());
      areas_.push_back({mesh_->area_names[area].c_str(), tags_[area].data(), tags_[area].size()});
    }
  }

  std::shared_ptr<const NavMesh> mesh_;
  Frame frame_;
  std::vector<NavkilnVec3> vertices_;
  std::vector<NavkilnCorner> corners_;
  std::vector<NavkilnPolygon> polygons_;
  std::vector<NavkilnVec3> points_;
  std::vector<uint32_t> triangles_;
  std::vector<NavkilnLink> links_;
  std::vector<NavkilnLine> lines_;
  std::vector<NavkilnArea> areas_;
  std::vector<std::vector<const char*>> tags_;
  std::vector<const char*> attributes_;
};

}  // namespace

NavkilnStatus navkiln_geometry_new(const NavkilnWorld* world, const NavkilnGeometry** geometry) {
  return guarded([&] {
    need(geometry, "geometry");
    *geometry = new OwnedGeometry(world_of(world).edited_mesh(), world->world.frame());
  });
}

void navkiln_geometry_free(const NavkilnGeometry* geometry) {
  delete static_cast<const OwnedGeometry*>(geometry);
}

NavkilnStatus navkiln_summarize(const NavkilnMeshes* meshes, const char* agent,
                                NavkilnSummary* summary) {
  return guarded([&] {
    const MeshSet& set = need(meshes, "meshes")->meshes;
    const MeshSummary it = summarize(*set.mesh(agent_of(agent)), set.frame);
    *need(summary, "summary") = {it.polygons,
                                 it.vertices,
                                 it.detail_triangles,
                                 it.links,
                                 it.island_areas.size(),
                                 std::stoull(it.hash, nullptr, 16),
                                 it.area,
                                 to_c(it.bounds.low),
                                 to_c(it.bounds.high)};
  });
}
