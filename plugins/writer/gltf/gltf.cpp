#include <array>
#include <cstdint>
#include <map>
#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/stages/writer.hpp>
#include <nlohmann/json.hpp>

#include <navkiln/kit/bytes.hpp>
#include "shared/pictures/palette.hpp"
#include "shared/text/losses.hpp"
#include "shared/text/text.hpp"

namespace navkiln {
namespace {

using Json = nlohmann::json;
using Position = std::array<float, 3>;

// glTF's names for OpenGL's constants.
enum class Mode : std::uint8_t { points = 0, lines = 1, triangles = 4 };
constexpr int unsigned_int = 5125;
constexpr int float_number = 5126;
constexpr int vertex_buffer = 34962;
constexpr int index_buffer = 34963;

// Positions are floats, so those of a far mesh count from its middle. That is itself rounded to
// floats, which is all that most programs keep of a translation.
Vec3 origin_of(const NavMesh& mesh) {
  const Bounds bounds = kit::bounds_of(mesh.vertices);
  const Vec3 middle = lerp(bounds.low, bounds.high, 0.5);
  if (length(middle) <= length(bounds.size())) return {};
  const auto rounded = [](double value) { return std::round(static_cast<float>(value)); };
  return {rounded(middle.x), rounded(middle.y), rounded(middle.z)};
}

double linear(std::uint8_t srgb) {
  const double share = srgb / 255.0;
  return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
}

class Glb {
 public:
  explicit Glb(Vec3 origin) : origin_(origin) {}

  std::size_t add_material(const std::string& name, pictures::Colour colour) {
    const Json factor{linear(colour.red), linear(colour.green), linear(colour.blue), 1};
    return add("materials",
               {{"name", text::valid_utf8(name)},
                {"doubleSided", true},
                {"pbrMetallicRoughness", {{"baseColorFactor", factor}, {"metallicFactor", 0}}}});
  }

  // `corners` has one, two or three points for each shape. Equal ones become one vertex.
  Json primitive(const std::vector<Vec3>& corners, Mode mode, std::size_t material) {
    std::map<Position, std::uint32_t> known;
    std::vector<Position> positions;
    std::vector<std::uint32_t> indices;
    Bounds bounds;
    for (const Vec3& corner : corners) {
      const Vec3 local = corner - origin_;
      const Position position{static_cast<float>(local.x), static_cast<float>(local.y),
                              static_cast<float>(local.z)};
      const auto [entry, is_new] = known.try_emplace(position, positions.size());
      if (is_new) positions.push_back(position);
      indices.push_back(entry->second);
      bounds.add(Vec3{position[0], position[1], position[2]});
    }
    const std::size_t vertices = add_accessor(positions, vertex_buffer,
                                              {{"type", "VEC3"},
                                               {"componentType", float_number},
                                               {"min", json_of(bounds.low)},
                                               {"max", json_of(bounds.high)}});
    const std::size_t order =
        add_accessor(indices, index_buffer, {{"type", "SCALAR"}, {"componentType", unsigned_int}});
    return {{"attributes", {{"POSITION", vertices}}},
            {"indices", order},
            {"mode", mode},
            {"material", material}};
  }

  void add_object(const std::string& name, const Json& primitives) {
    Json node{{"name", name},
              {"mesh", add("meshes", {{"name", name}, {"primitives", primitives}})}};
    if (origin_ != Vec3{}) node["translation"] = json_of(origin_);
    const std::size_t index = add("nodes", node);
    document_["scenes"][0]["nodes"].push_back(index);
  }

  std::string bytes() && {
    add("buffers", {{"byteLength", binary_.size()}});
    std::string text = document_.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::size_t size = 12 + 8 + text.size() + 8 + binary_.size();
    if (size > UINT32_MAX) throw Error("the mesh is too large for GLB's 4 GB", "export it as OBJ");
    std::string file = "glTF";
    for (const std::uint32_t number : {std::size_t{2}, size, text.size()}) {
      kit::append_bytes(file, number);
    }
    file += "JSON" + text;
    kit::append_bytes(file, static_cast<std::uint32_t>(binary_.size()));
    return file + std::string("BIN\0", 4) + binary_;
  }

 private:
  static Json json_of(Vec3 point) { return {point.x, point.y, point.z}; }

  std::size_t add(const char* list, const Json& item) {
    document_[list].push_back(item);
    return document_[list].size() - 1;
  }

  template <class T>
  std::size_t add_accessor(const std::vector<T>& values, int target, Json accessor) {
    accessor["count"] = values.size();
    accessor["bufferView"] = add("bufferViews", {{"buffer", 0},
                                                 {"byteOffset", binary_.size()},
                                                 {"byteLength", values.size() * sizeof(T)},
                                                 {"target", target}});
    kit::append_bytes(binary_, values);
    return add("accessors", accessor);
  }

  Vec3 origin_;
  Json document_{{"asset", {{"version", "2.0"}, {"generator", "navkiln"}}}, {"scene", 0}};
  std::string binary_;
};

void add_surface(const NavMesh& mesh, Glb& glb) {
  std::map<std::size_t, std::vector<Vec3>> corners_by_area;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    const Area untagged = find_area(mesh.area_names, mesh.area_name(polygon));
    auto& corners = corners_by_area[static_cast<std::size_t>(untagged)];
    for (const TriangleId triangle : mesh.surface.of_polygon[polygon]) {
      for (const Vec3& corner : mesh.surface.corners(triangle)) corners.push_back(corner);
    }
  }
  Json primitives;
  for (const auto& [area, corners] : corners_by_area) {
    const auto material =
        glb.add_material(mesh.area_names[area], pictures::palette::of_category(area));
    primitives.push_back(glb.primitive(corners, Mode::triangles, material));
  }
  glb.add_object("navmesh", primitives);
}

void add_lines(const std::string& kind, std::span<const std::vector<Vec3>> lines,
               pictures::Colour colour, Glb& glb) {
  if (lines.empty()) return;
  const std::size_t material = glb.add_material(kind, colour);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::vector<Vec3>& line = lines[i];
    if (line.empty()) continue;
    std::vector<Vec3> ends;
    for (std::size_t k = 1; k < line.size(); ++k) ends.insert(ends.end(), {line[k - 1], line[k]});
    const Json primitive = ends.empty() ? glb.primitive(line, Mode::points, material)
                                        : glb.primitive(ends, Mode::lines, material);
    glb.add_object(kind + "_" + std::to_string(i + 1), Json::array({primitive}));
  }
}

class GltfWriter final : public Writer {
 public:
  static PluginInfo describe() {
    return {
        .name = "gltf",
        .summary = "Binary glTF for Blender: a material for each area type, and routes as lines",
        .extensions = {"glb"}};
  }

  // glTF always has Y up, so the level's frame plays no part.
  std::string write(const WriteRequest& request, Context& context) const override {
    using enum text::Loss;
    text::warn_of_losses("a GLB file", {tags, thin_walls, attributes, link_properties}, request,
                         context);
    const NavMesh& mesh = request.mesh;
    if (mesh.polygons.empty()) throw Error("the mesh has no polygons, and GLB needs some");
    Glb glb(origin_of(mesh));
    add_surface(mesh, glb);
    add_lines("route", request.routes, pictures::palette::route, glb);
    std::vector<std::vector<Vec3>> spans;
    spans.reserve(mesh.links.size());
    for (const Link& link : mesh.links) spans.push_back({link.from, link.to});
    add_lines("link", spans, pictures::palette::ink, glb);
    return std::move(glb).bytes();
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::GltfWriter)
