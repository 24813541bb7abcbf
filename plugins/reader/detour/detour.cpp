#include <algorithm>
#include <navkiln/stages/reader.hpp>

#include "common/bytes.hpp"
#include "common/detour_format.hpp"

namespace navkiln {
namespace {

using namespace kit::detour;
using AreaNames = std::array<std::string, area_count>;

bool is_mark(std::string_view content, std::size_t offset, std::array<char, 4> mark) {
  return offset <= content.size() && content.substr(offset).starts_with({mark.data(), mark.size()});
}

// A tile's sections. No index in them is checked yet.
struct TileData {
  TileHeader header;
  std::vector<Float3> vertices;
  std::vector<PolygonRecord> polygons;
  std::vector<DetailRecord> details;
  std::vector<Float3> detail_points;
  std::vector<TriangleRecord> detail_triangles;
  std::vector<LinkRecord> links;

  TileData(kit::ByteReader& file, bool wide_references) {
    const kit::ByteReader start = file;
    header = file.read<TileHeader>("a tile's header");
    if (header.mark != TileHeader{}.mark) start.fail("a tile does not start with \"VAND\"");
    if (header.version != TileHeader{}.version) {
      start.fail("a tile has version " + std::to_string(header.version) + ", and only 7 is read");
    }
    vertices = file.read<Float3>(header.vertices, "a tile's vertices");
    polygons = file.read<PolygonRecord>(header.polygons, "a tile's polygons");
    file.take(header.joints * joint_size(wide_references), "a tile's links");
    details = file.read<DetailRecord>(header.details, "a tile's detail");
    detail_points = file.read<Float3>(header.detail_points, "a tile's detail");
    detail_triangles = file.read<TriangleRecord>(header.detail_triangles, "a tile's detail");
    file.take(header.tree_nodes * sizeof(TreeNode), "a tile's tree");
    links = file.read<LinkRecord>(header.links, "a tile's off-mesh connections");
  }
};

// Adds a tile to the mesh. Faults are reported at the tile's start, `place`.
struct TileImport {
  const TileData& tile;
  const kit::ByteReader& place;
  const AreaNames& area_names;
  FinishedMesh& mesh;
  VertexId first_vertex = mesh.vertices.next_id();

  void run() const {
    for (const Float3& vertex : tile.vertices) mesh.vertices.add(point(vertex));
    for (std::size_t i = 0; i < tile.polygons.size(); ++i) {
      if (tile.polygons[i].area < link_polygon) add_face(i);
    }
    for (const LinkRecord& link : tile.links) {
      mesh.links.push_back({.from = point(link.from),
                            .to = point(link.to),
                            .both_ways = (link.both_ways & 1) != 0,
                            .area = area_names[at(tile.polygons, link.polygon).area % area_count]});
    }
    const TileHeader& header = tile.header;
    const Vec3 size = point({header.agent_radius, header.agent_height, header.agent_climb});
    if (size.x >= 0 && size.y > 0 && size.z >= 0) {
      mesh.agent = {
          .radius = tidy(size.x), .height = tidy(size.y), .climb = tidy(size.z), .slope = 45};
    }
    mesh.seam_height = std::max(mesh.seam_height, 2 * size.z);
  }

  // The float 0.6 is 0.60000002.
  static double tidy(double size) { return std::round(size * 1e5) / 1e5; }

  void add_face(std::size_t index) const {
    const PolygonRecord& polygon = tile.polygons[index];
    if (polygon.corners < 3 || polygon.corners > most_corners) {
      place.fail("a polygon of this tile has " + std::to_string(polygon.corners) + " corners");
    }
    Face& face = mesh.faces.emplace_back();
    face.area = area_names[polygon.area];
    face.attributes["flags"] = polygon.flags;
    std::vector<Vec3> points;
    for (std::size_t i = 0; i < polygon.corners; ++i) {
      points.push_back(point(at(tile.vertices, polygon.vertices[i])));
      face.vertices.push_back(first_vertex + polygon.vertices[i]);
      face.walls.push_back(polygon.neighbours[i] == 0);
    }
    if (tile.details.empty()) return;
    const DetailRecord& detail = at(tile.details, index);
    for (std::size_t i = 0; i < detail.points; ++i) {
      points.push_back(point(at(tile.detail_points, detail.first_point + i)));
    }
    for (std::size_t i = 0; i < detail.triangles; ++i) {
      const auto [a, b, c] = at(tile.detail_triangles, detail.first_triangle + i).corners;
      face.detail.push_back({at(points, a), at(points, b), at(points, c)});
    }
  }

  template <class T>
  [[nodiscard]] const T& at(const std::vector<T>& list, std::size_t index) const {
    if (index >= list.size()) place.fail("an index in this tile is out of range");
    return list[index];
  }

  [[nodiscard]] Vec3 point(Float3 stored) const {
    if (!is_finite(widen(stored))) place.fail("a number in this tile is not finite");
    return widen(stored);
  }
};

class DetourReader final : public Reader {
 public:
  static PluginInfo describe() {
    return {.name = "detour",
            .summary = "RecastDemo's tile sets, with 32-bit or 64-bit references",
            .extensions = {"bin"},
            .parameters = {area_ids_parameter()}};
  }

  explicit DetourReader(const Parameters& parameters) {
    for (std::size_t id = 0; id < area_count; ++id) area_names_[id] = plain_area_name(id);
    for (const auto& [name, id] : named_area_ids(parameters)) area_names_[id] = name;
  }

  [[nodiscard]] bool probe(const ReadRequest& request) const override {
    return is_mark(request.content, 0, SetHeader{}.mark);
  }

  Scene read(const ReadRequest& request, Context& /*context*/) const override {
    kit::ByteReader file(request.path, request.content);
    const std::size_t tiles = read_header(request, file).tiles;
    // The header does not say how wide a reference is, but the first tile's place does.
    const bool wide = is_mark(request.content, sizeof(SetHeader) + 16, TileHeader{}.mark);
    Scene scene;
    FinishedMesh& mesh = scene.mesh.emplace();
    for (std::size_t i = 0; i < tiles; ++i) {
      const std::string name = "tile " + std::to_string(i + 1) + " of " + std::to_string(tiles);
      file.take(wide ? 8 : 4, name);
      const std::size_t size = file.read<std::uint32_t>(name);
      file.take(wide ? 4 : 0, name);
      const std::size_t start = file.position();
      file.take(size, name);
      const kit::ByteReader place(request.path, request.content.substr(0, start + size), start);
      kit::ByteReader sections = place;
      const TileData tile(sections, wide);
      if (sections.left() > 0) place.fail(name + " is longer than its counts say");
      TileImport{tile, place, area_names_, mesh}.run();
    }
    if (file.left() >= sizeof(TileHeader)) file.fail("there are more tiles than the header counts");
    if (mesh.faces.empty()) file.fail("the tile set has no polygons");
    drop_plain_flags(mesh);
    return scene;
  }

 private:
  static SetHeader read_header(const ReadRequest& request, kit::ByteReader& file) {
    if (request.content.size() >= 4 && !is_mark(request.content, 0, SetHeader{}.mark)) {
      throw Error(
          request.path + ": byte 0: this is not a RecastDemo tile set, which starts with TESM",
          "save it from RecastDemo's Solo Mesh or Tile Mesh sample; tile caches are not read");
    }
    const auto header = file.read<SetHeader>("the header");
    if (header.version != SetHeader{}.version) {
      throw Error(
          request.path + ": byte 4: the tile set has version " + std::to_string(header.version),
          "only RecastDemo's version 1 is read");
    }
    return header;
  }

  // Flags that only say "walk" everywhere are not worth an attribute.
  static void drop_plain_flags(FinishedMesh& mesh) {
    const auto is_plain = [](const Face& face) { return face.attributes.at("flags") == 1; };
    if (!std::all_of(mesh.faces.begin(), mesh.faces.end(), is_plain)) return;
    for (Face& face : mesh.faces) face.attributes.clear();
  }

  AreaNames area_names_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::DetourReader)
