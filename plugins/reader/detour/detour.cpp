#include <algorithm>
#include <navkiln/stages/reader.hpp>

#include "borders.hpp"
#include "link_ends.hpp"
#include "shared/detour/names.hpp"
#include "shared/text/text.hpp"

namespace navkiln {
namespace {

using namespace detour;

bool is_mark(std::string_view content, std::size_t offset, std::array<char, 4> mark) {
  return offset <= content.size() && content.substr(offset).starts_with({mark.data(), mark.size()});
}

// Such as "3, the first at (1, 0, 2)".
std::string count_and_first(const std::vector<Vec3>& places) {
  const Vec3 first = places.front();
  return std::to_string(places.size()) + (places.size() == 1 ? ", at (" : ", the first at (") +
         text::rounded(first.x, 3) + ", " + text::rounded(first.y, 3) + ", " +
         text::rounded(first.z, 3) + ")";
}

// Whether the flags say no more than "walk", everywhere.
bool has_plain_flags(std::span<const TileData> tiles, bool with_links) {
  for (const TileData& tile : tiles) {
    for (const PolygonRecord& polygon : tile.polygons) {
      if (polygon.flags != 1 && (with_links || polygon.area < link_polygon)) return false;
    }
  }
  return true;
}

// What the parameters say of area numbers and flags.
struct Naming {
  std::array<std::string, area_count> areas;
  Numbers flags;
  bool tags = true;

  [[nodiscard]] Tags tags_of(std::uint16_t value) const {
    if (value == 0) return {no_flags_tag};
    if (!tags) return {};
    Tags names;
    unsigned unnamed = value;
    for (const auto& [name, flag] : flags) {
      if ((value & flag) != flag) continue;
      names.insert(name);
      unnamed &= ~flag;
    }
    for (; unnamed != 0; unnamed &= unnamed - 1) {
      names.insert(plain_flag_name(1U << std::countr_zero(unnamed)));
    }
    return names;
  }
};

class SetImport {
 public:
  SetImport(std::span<const TileData> tiles, Naming naming)
      : tiles_(tiles), naming_(std::move(naming)), has_attribute_(!has_plain_flags(tiles, false)) {
    if (naming_.flags.empty() && has_plain_flags(tiles, true)) naming_.tags = false;
  }

  FinishedMesh run(const std::string& path, Context& context) && {
    Borders borders(mesh_);
    for (const TileData& tile : tiles_) {
      take_agent(tile);
      add_faces(tile, borders);
    }
    if (const std::vector<Vec3> lost = std::move(borders).join(); !lost.empty()) {
      context.warn(path +
                   ": places where Detour joins an edge to two storeys: " + count_and_first(lost) +
                   "\nonly the nearer is joined here: add a link, or build with a lower climb");
    }
    if (const std::vector<Vec3> loose = add_links(); !loose.empty()) {
      context.warn(path + ": off-mesh connections left out, since Detour attaches no polygon to " +
                   "an end: " + count_and_first(loose) +
                   "\nmove each end to within its radius of a polygon, and build the tile again");
    }
    return std::move(mesh_);
  }

 private:
  void take_agent(const TileData& tile) {
    // The float 0.6 is 0.60000002.
    const auto tidy = [](double size) { return std::round(size * 1e5) / 1e5; };
    const TileHeader& header = tile.header;
    const Vec3 size = tile.point({header.agent_radius, header.agent_height, header.agent_climb});
    if (size.x >= 0 && size.y > 0 && size.z >= 0) {
      mesh_.agent = {
          .radius = tidy(size.x), .height = tidy(size.y), .climb = tidy(size.z), .slope = 45};
    }
    mesh_.seam_height = std::max(mesh_.seam_height, 2 * size.z);
  }

  std::string area_of(const PolygonRecord& polygon) {
    std::string name = naming_.areas[polygon.area % area_count];
    if (polygon.flags == 0) mesh_.costs[name.insert(0, shut_prefix)] = infinity;
    return name;
  }

  void add_faces(const TileData& tile, Borders& borders) {
    const VertexId first_vertex = mesh_.vertices.next_id();
    for (const Float3& vertex : tile.vertices) mesh_.vertices.add(tile.point(vertex));
    for (std::size_t index = 0; index < tile.polygons.size(); ++index) {
      if (!tile.is_ground(index)) continue;
      const PolygonRecord& polygon = tile.polygons[index];
      Face& face = mesh_.faces.emplace_back(Face{.area = area_of(polygon),
                                                 .detail = tile.detail(index),
                                                 .tags = naming_.tags_of(polygon.flags)});
      if (has_attribute_) face.attributes["flags"] = polygon.flags;
      for (std::size_t i = 0, corners = tile.ring(index).size(); i < corners; ++i) {
        face.vertices.push_back(first_vertex + polygon.vertices[i]);
        face.walls.push_back(polygon.neighbours[i] == 0);
      }
      borders.add_portals(polygon, tile.header);
    }
  }

  // Returns the starts of those that are left out.
  std::vector<Vec3> add_links() {
    const LinkEnds link_ends(tiles_);
    std::vector<Vec3> loose;
    for (const TileData& tile : tiles_) {
      for (const LinkRecord& link : tile.links) {
        const PolygonRecord& polygon = tile.polygon_of(link);
        const auto ends = link_ends.of(link, tile);
        if (!ends) {
          loose.push_back(tile.point(link.from));
          continue;
        }
        mesh_.links.push_back({.from = ends->front(),
                               .to = ends->back(),
                               .both_ways = (link.both_ways & 1) != 0,
                               .area = area_of(polygon),
                               .tags = naming_.tags_of(polygon.flags),
                               .user_id = link.user_id});
      }
    }
    return loose;
  }

  std::span<const TileData> tiles_;
  Naming naming_;
  bool has_attribute_;
  FinishedMesh mesh_;
};

class DetourReader final : public Reader {
 public:
  static PluginInfo describe() {
    return {.name = "detour",
            .summary = "RecastDemo's tile sets, with 32-bit or 64-bit references",
            .extensions = {"bin"},
            .parameters = {area_ids_parameter(),
                           flags_parameter(),
                           {.name = "tags",
                            .default_value = true,
                            .help = "Whether flags become tags. A mesh holds 255 combinations of "
                                    "an area type and tags"}}};
  }

  explicit DetourReader(const Parameters& parameters)
      : naming_{.flags = named_flags(parameters), .tags = parameters.flag("tags")} {
    for (std::size_t id = 0; id < area_count; ++id) naming_.areas[id] = plain_area_name(id);
    for (const auto& [name, id] : named_area_ids(parameters)) naming_.areas[id] = name;
  }

  [[nodiscard]] bool probe(const ReadRequest& request) const override {
    return is_mark(request.content, 0, SetHeader{}.mark);
  }

  Scene read(const ReadRequest& request, Context& context) const override {
    kit::ByteReader file(request.path, request.content);
    const std::size_t count = read_header(request, file).tiles;
    // The header does not say how wide a reference is, but the first tile's place does.
    const bool wide = is_mark(request.content, sizeof(SetHeader) + 16, TileHeader{}.mark);
    std::vector<TileData> tiles;
    for (std::size_t i = 0; i < count; ++i) {
      const std::string name = "tile " + std::to_string(i + 1) + " of " + std::to_string(count);
      file.take(wide ? 8 : 4, name);
      const std::size_t size = file.read<std::uint32_t>(name);
      file.take(wide ? 4 : 0, name);
      const std::size_t start = file.position();
      file.take(size, name);
      tiles.emplace_back(
          kit::ByteReader(request.path, request.content.substr(0, start + size), start), wide,
          name);
    }
    if (file.left() >= sizeof(TileHeader)) file.fail("there are more tiles than the header counts");
    FinishedMesh mesh = SetImport(tiles, naming_).run(request.path, context);
    if (mesh.faces.empty()) file.fail("the tile set has no polygons");
    return {.mesh = std::move(mesh)};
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

  Naming naming_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::DetourReader)
