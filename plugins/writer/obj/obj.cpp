#include <algorithm>
#include <map>
#include <navkiln/stages/writer.hpp>
#include <string>

#include "shared/text/losses.hpp"
#include "shared/text/text.hpp"

namespace navkiln {
namespace {

void write_vertices(std::string& text, std::span<const Vec3> vertices, Frame frame) {
  for (const Vec3& vertex : vertices) {
    const Vec3 level = frame.to_level(vertex);
    text += 'v';
    for (const double value : {level.x, level.y, level.z}) {
      text += ' ';
      text::append_number(text, value);
    }
    text += '\n';
  }
}

void write_index(std::string& text, std::size_t index) {
  text += ' ';
  text += std::to_string(index + 1);
}

// OBJ has no escapes, so what would start a comment or continue the line is replaced.
void start_group(std::string& text, std::string_view raw_name) {
  std::string name = text::printable(raw_name);
  std::replace_if(
      name.begin(), name.end(), [](char letter) { return letter == '#' || letter == '\\'; }, '_');
  text += "g " + name + "\nusemtl " + name + "\n";
}

void write_polygon(std::string& text, const NavMesh& mesh, PolygonId polygon) {
  text += 'f';
  for (const Corner& corner : mesh.corners[mesh.polygons[polygon].corners]) {
    write_index(text, corner.vertex.value);
  }
  text += '\n';
}

void write_detail(std::string& text, const Surface& surface, PolygonId polygon) {
  for (const auto& triangle : surface.triangles[surface.of_polygon[polygon]]) {
    text += 'f';
    for (const PointId point : triangle) write_index(text, point.value);
    text += '\n';
  }
}

void write_routes(std::string& text, const WriteRequest& request, std::size_t vertex_count) {
  for (std::size_t i = 0; i < request.routes.size(); ++i) {
    const std::vector<Vec3>& route = request.routes[i];
    if (route.empty()) continue;
    text += "o route_" + std::to_string(i + 1) + "\n";
    write_vertices(text, route, request.frame);
    text += route.size() == 1 ? 'p' : 'l';
    for (std::size_t k = 0; k < route.size(); ++k) write_index(text, vertex_count++);
    text += '\n';
  }
}

class ObjWriter final : public Writer {
 public:
  static PluginInfo describe() {
    return {.name = "obj",
            .summary = "Wavefront OBJ: a group for each area type, and routes as lines",
            .extensions = {"obj"},
            .parameters = {{.name = "detail",
                            .default_value = false,
                            .help = "Write the detail triangles, which follow the ground's "
                                    "height, instead of the polygons"}}};
  }

  explicit ObjWriter(const Parameters& parameters) : detail_(parameters.flag("detail")) {}

  std::string write(const WriteRequest& request, Context& context) const override {
    using enum text::Loss;
    text::warn_of_losses("an OBJ file", {tags, thin_walls, attributes, links}, request, context);
    const NavMesh& mesh = request.mesh;
    const bool detail = detail_ && !mesh.surface.of_polygon.empty();
    const auto vertices = detail ? std::span<const Vec3>(mesh.surface.points) : mesh.vertices;
    std::map<Area, std::vector<PolygonId>> by_area;
    for (const PolygonId id : mesh.polygons.ids()) {
      by_area[find_area(mesh.area_names, mesh.area_name(id))].push_back(id);
    }

    std::string text = "# A navigation mesh from navkiln. ";
    text += request.frame.up == Frame::Up::y ? "Y is up.\n" : "Z is up.\n";
    text += "o navmesh\n";
    write_vertices(text, vertices, request.frame);
    for (const auto& [area, polygons] : by_area) {
      start_group(text, mesh.area_name(polygons.front()));
      for (const PolygonId polygon : polygons) {
        if (detail) {
          write_detail(text, mesh.surface, polygon);
        } else {
          write_polygon(text, mesh, polygon);
        }
      }
    }
    write_routes(text, request, vertices.size());
    return text;
  }

 private:
  bool detail_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::ObjWriter)
