#include <navkiln/stages/reader.hpp>

#include "json_mesh.hpp"
#include "shared/detour/names.hpp"

namespace navkiln {
namespace {

using text::JsonValue;

Face read_face(const JsonValue& polygon, const FinishedMesh& mesh) {
  Face face;
  const JsonValue& corners = polygon.require({"vertices"});
  for (const JsonValue& index : corners.list()) {
    face.vertices.push_back(json_mesh::read_vertex_id(index, mesh));
  }
  if (face.vertices.size() < 3) corners.fail("a polygon needs 3 corners or more");
  if (const JsonValue* neighbours = polygon.find({"neighbours", "neighbors"})) {
    for (const JsonValue& other : neighbours->list()) face.walls.push_back(other.integer() < 0);
    if (face.walls.size() != face.vertices.size()) {
      neighbours->fail("there must be one entry for each of the polygon's vertices");
    }
  }
  if (const JsonValue* area = polygon.find({"area"})) face.area = area->text();
  face.tags = json_mesh::read_tags(polygon);
  if (const JsonValue* attributes = polygon.find({"attributes"})) {
    for (const JsonValue& value : attributes->members())
      face.attributes[value.key] = value.number();
  }
  if (const JsonValue* detail = polygon.find({"detail"})) {
    for (const JsonValue& triangle : detail->list()) {
      const std::span<const JsonValue> points = triangle.list();
      if (points.size() != 3) triangle.fail("a triangle needs 3 points");
      face.detail.push_back({points[0].point(), points[1].point(), points[2].point()});
    }
  }
  return face;
}

// The file has no costs, but what was shut in Detour must not open on its way through JSON.
void ban_what_is_shut(FinishedMesh& mesh) {
  const auto ban = [&](const auto& all) {
    for (const auto& each : all) {
      if (detour::is_shut(each.area, each.tags)) mesh.costs[each.area] = infinity;
    }
  };
  ban(mesh.faces);
  ban(mesh.links);
}

class JsonReader final : public Reader {
 public:
  static PluginInfo describe() {
    return {.name = "json",
            .summary = "A finished mesh, as navkiln exports it to JSON",
            .extensions = {"json"}};
  }

  [[nodiscard]] bool probe(const ReadRequest& request) const override {
    return text::has_json_list(request.content, "polygons");
  }

  Scene read(const ReadRequest& request, Context& /*context*/) const override {
    const text::JsonDocument document(request);
    const JsonValue& root = document.root();
    if (root.kind != JsonValue::Kind::object || root.find({"polygons"}) == nullptr) {
      root.fail("this JSON is no navigation mesh that navkiln knows",
                R"(it needs an object with "vertices", and with Unity's "indices" or "polygons")");
    }
    FinishedMesh mesh{.welded = true};
    for (const JsonValue& vertex : root.require({"vertices"}).list()) {
      mesh.vertices.add(vertex.point());
    }
    for (const JsonValue& polygon : root.require({"polygons"}).list()) {
      const Face& face = mesh.faces.emplace_back(read_face(polygon, mesh));
      if (face.walls.empty()) mesh.welded = false;
    }
    json_mesh::read_up_and_agent(root, mesh);
    for (const JsonValue& link : json_mesh::links_in(root)) {
      mesh.links.push_back(json_mesh::read_link(link, &JsonValue::text));
    }
    ban_what_is_shut(mesh);
    return {.mesh = std::move(mesh)};
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::JsonReader)
