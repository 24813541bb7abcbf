#include "mesh_tables.hpp"

#include <array>

#include "mesh_builder.hpp"
#include "validation.hpp"
#include "wall_packing.hpp"

namespace navkiln {
namespace {

using StoredTags = flatbuffers::Vector<Offset<flatbuffers::String>>;

// Absent if there are none.
Offset<StoredTags> store_tags(FlatBufferBuilder& builder, const Tags& tags) {
  if (tags.empty()) return {};
  std::size_t bytes = 0;
  for (const std::string& tag : tags) bytes += tag.size() + 3 * sizeof(flatbuffers::uoffset_t);
  require_room(builder, bytes);
  return builder.CreateVectorOfStrings(std::vector(tags.begin(), tags.end()));
}

Tags tags_in(const StoredTags* stored) {
  Tags tags;
  if (stored == nullptr) return tags;
  for (const auto* tag : *stored) tags.insert(tag->str());
  return tags;
}

// The file lists each area type once, and keeps its tags apart.
struct StoredAreas {
  std::vector<std::string> names;
  std::vector<Offset<schema::TaggedArea>> tagged;
  std::vector<std::uint8_t> of_polygon;
  std::vector<std::uint8_t> tagged_of_polygon;
};

StoredAreas store_areas(FlatBufferBuilder& builder, const NavMesh& mesh) {
  StoredAreas stored;
  std::array<std::uint8_t, 256> type_of{};
  type_of.fill(static_cast<std::uint8_t>(Area::blocked));  // an unknown type must not become ground
  std::array<std::uint8_t, 256> tagged_of{};
  for (std::size_t i = 0; i < mesh.area_names.size(); ++i) {
    const Tags& tags = tags_of(mesh.area_tags, static_cast<Area>(i));
    if (tags.empty()) stored.names.push_back(mesh.area_names[i]);
    type_of[i] = static_cast<std::uint8_t>(find_area(stored.names, mesh.area_names[i]));
    if (tags.empty()) continue;
    stored.tagged.push_back(
        schema::CreateTaggedArea(builder, type_of[i], store_tags(builder, tags)));
    tagged_of[i] = static_cast<std::uint8_t>(stored.tagged.size());
  }
  for (const Polygon& polygon : mesh.polygons) {
    const auto area = static_cast<std::size_t>(polygon.area);
    stored.of_polygon.push_back(type_of[area]);
    if (!stored.tagged.empty()) stored.tagged_of_polygon.push_back(tagged_of[area]);
  }
  return stored;
}

void fetch_tags(const schema::Mesh& stored, NavMesh& mesh) {
  if (stored.tagged_areas() == nullptr) return;
  std::vector<Area> tagged;
  for (const schema::TaggedArea* area : *stored.tagged_areas()) {
    if (area->area() >= stored.area_names()->size()) throw Error("tags have no area type");
    tagged.push_back(
        mesh.add_area(stored.area_names()->Get(area->area())->str(), tags_in(area->tags())));
  }
  if (stored.polygon_tags() == nullptr) return;
  if (stored.polygon_tags()->size() != mesh.polygons.size()) {
    throw Error("not every polygon has one set of tags");
  }
  for (const PolygonId polygon : mesh.polygons.ids()) {
    const std::size_t number = stored.polygon_tags()->Get(polygon.value);
    if (number > tagged.size()) throw Error("a polygon's tags are unknown");
    if (number > 0) mesh.polygons[polygon].area = tagged[number - 1];
  }
}

}  // namespace

Offset<schema::Link> encode(FlatBufferBuilder& builder, const Link& link) {
  require_room(builder, link.name.size() + link.area.size());
  const auto name = builder.CreateString(link.name);
  const auto area = builder.CreateString(link.area);
  const auto tags = store_tags(builder, link.tags);
  const schema::Point from = encode(link.from);
  const schema::Point to = encode(link.to);
  return schema::CreateLink(builder, name, &from, &to, link.both_ways, area, link.cost, tags,
                            link.blockable, link.user_id);
}

Link decode(const schema::Link& stored) {
  return {.name = stored.name()->str(),
          .from = decode(*stored.from()),
          .to = decode(*stored.to()),
          .both_ways = stored.both_ways(),
          .area = stored.area()->str(),
          .cost = stored.cost(),
          .tags = tags_in(stored.tags()),
          .blockable = stored.blockable(),
          .user_id = stored.user_id()};
}

Offset<schema::Walls> encode(FlatBufferBuilder& builder, const WallPanels& walls) {
  if (walls.panels.empty()) return {};
  const PackedWalls packed = pack_walls(walls.panels);
  require_room(builder, packed.bytes.size());
  const schema::Point origin = encode(walls.origin);
  return schema::CreateWalls(builder, &origin, packed.step, builder.CreateVector(packed.bytes));
}

WallPanels decode(const schema::Walls& stored) {
  return {decode(*stored.origin()),
          unpack_walls({stored.panels()->data(), stored.panels()->size()}, stored.step())};
}

// Each piece is made in a statement of its own, since the order of arguments is up to the compiler.
Offset<schema::Mesh> encode(FlatBufferBuilder& builder, const NavMesh& mesh,
                            Offset<schema::Walls> walls) {
  Array<IdRange<CornerId>> rings;
  for (const Polygon& polygon : mesh.polygons) rings.push_back(polygon.corners);
  std::vector<Offset<schema::Attribute>> columns;
  for (const auto& [name, values] : mesh.attributes) {
    require_room(builder, name.size() + values.size() * sizeof(double));
    const auto stored_name = builder.CreateString(name);
    const auto stored_values = builder.CreateVector(values.data(), values.size());
    columns.push_back(schema::CreateAttribute(builder, stored_name, stored_values));
  }

  const Agent& who = mesh.agent;
  const auto name = builder.CreateString(who.name);
  const auto agent =
      schema::CreateAgent(builder, name, who.radius, who.height, who.climb, who.slope);
  require_room(builder, 2 * mesh.polygons.size());
  const StoredAreas stored_areas = store_areas(builder, mesh);
  const auto areas = builder.CreateVector(stored_areas.of_polygon);
  const auto area_names = builder.CreateVectorOfStrings(stored_areas.names);
  const bool has_tags = !stored_areas.tagged.empty();
  const auto tagged_areas = has_tags ? builder.CreateVector(stored_areas.tagged) : 0;
  const auto polygon_tags = has_tags ? builder.CreateVector(stored_areas.tagged_of_polygon) : 0;
  const auto attributes = builder.CreateVector(columns);
  const auto vertices = store<schema::Point>(builder, mesh.vertices);
  const auto corners = store<schema::Corner>(builder, mesh.corners);
  const auto polygons = store<schema::Range>(builder, rings);
  const auto points = store<schema::Point>(builder, mesh.surface.points);
  const auto triangles = store<schema::Triangle>(builder, mesh.surface.triangles);
  const auto of_polygon = store<schema::Range>(builder, mesh.surface.of_polygon);
  std::vector<Offset<schema::Link>> each_link;
  each_link.reserve(mesh.links.size());
  for (const Link& link : mesh.links) each_link.push_back(encode(builder, link));
  require_room(builder, each_link.size() * sizeof(flatbuffers::uoffset_t));
  const auto links = builder.CreateVector(each_link);
  const Grid& grid = mesh.grid;
  const schema::Point origin = encode(grid.origin);
  return schema::CreateMesh(builder, agent, vertices, corners, polygons, areas, area_names,
                            attributes, points, triangles, of_polygon, mesh.height_tolerance,
                            &origin, grid.cell, grid.cell_height, links, tagged_areas, polygon_tags,
                            mesh.grid_yaw, walls);
}

NavMesh decode(const schema::Mesh& stored) {
  NavMesh mesh;
  const schema::Agent& agent = *stored.agent();
  mesh.agent = {agent.name()->str(), agent.radius(), agent.height(), agent.climb(), agent.slope()};
  mesh.height_tolerance = stored.height_tolerance();
  mesh.grid = {.cell = stored.cell(), .cell_height = stored.cell_height()};
  mesh.grid_yaw = stored.grid_yaw();
  if (stored.grid_origin() != nullptr) mesh.grid.origin = decode(*stored.grid_origin());
  fetch(*stored.vertices(), mesh.vertices);
  fetch(*stored.corners(), mesh.corners);
  fetch(*stored.detail_points(), mesh.surface.points);
  fetch(*stored.detail_triangles(), mesh.surface.triangles);
  fetch(*stored.detail_of_polygon(), mesh.surface.of_polygon);

  Array<IdRange<CornerId>> rings;
  fetch(*stored.polygons(), rings);
  if (rings.size() != stored.areas()->size()) throw Error("not every polygon has one area type");
  mesh.polygons.reserve(rings.size());
  for (std::uint32_t i = 0; i < rings.size(); ++i) {
    mesh.polygons.add({.corners = rings[i], .area = static_cast<Area>(stored.areas()->Get(i))});
  }
  mesh.area_names.clear();
  for (const auto* name : *stored.area_names()) mesh.area_names.push_back(name->str());
  fetch_tags(stored, mesh);
  for (const auto* attribute : *stored.attributes()) {
    fetch(*attribute->values(), mesh.attributes[attribute->name()->str()]);
  }
  if (stored.links() != nullptr) {
    for (const schema::Link* link : *stored.links()) mesh.links.push_back(decode(*link));
  }
  if (stored.walls() != nullptr) mesh.walls = decode(*stored.walls());

  const std::vector<std::string> faults = validate_structure(mesh);
  if (!faults.empty()) throw Error(faults.front());
  label_islands(mesh);
  return mesh;
}

Offset<schema::MeshSet> encode(FlatBufferBuilder& builder, const MeshSet& set) {
  const auto config = builder.CreateString(set.config);
  std::vector<Offset<schema::Mesh>> each;
  each.reserve(set.meshes.size());
  // The agents of one bake have the same walls, which are stored once.
  Offset<schema::Walls> walls;
  for (std::size_t i = 0; i < set.meshes.size(); ++i) {
    const NavMesh& mesh = *set.meshes[i];
    if (i == 0 || mesh.walls != set.meshes[i - 1]->walls) walls = encode(builder, mesh.walls);
    each.push_back(encode(builder, mesh, walls));
  }
  const auto meshes = builder.CreateVector(each);
  const auto up = set.frame.up == Frame::Up::y ? schema::Up::Y : schema::Up::Z;
  const auto sources = builder.CreateVector(set.sources);
  std::vector<Offset<schema::SourceFile>> each_file;
  for (const SourceFile& file : set.source_files) {
    const auto place = file.place.empty() ? 0 : builder.CreateString(file.place.generic_string());
    each_file.push_back(schema::CreateSourceFile(builder, file.name, place));
  }
  // Absent if there are none, as a prepared file holds a checksum of these bytes.
  const auto files = each_file.empty() ? 0 : builder.CreateVector(each_file);
  return schema::CreateMeshSet(builder, meshes, up, config, sources, files);
}

MeshSet decode(const schema::MeshSet& stored) {
  if (stored.up() > schema::Up::MAX) throw Error("its up axis is neither Y nor Z");
  MeshSet set;
  set.frame.up = stored.up() == schema::Up::Y ? Frame::Up::y : Frame::Up::z;
  set.config = stored.config()->str();
  if (stored.sources() != nullptr) fetch(*stored.sources(), set.sources);
  if (stored.source_files() != nullptr) {
    for (const schema::SourceFile* file : *stored.source_files()) {
      set.source_files.push_back({file->name(), flatbuffers::GetString(file->place())});
    }
  }
  for (const schema::Mesh* mesh : *stored.meshes()) {
    set.meshes.push_back(std::make_shared<const NavMesh>(decode(*mesh)));
  }
  return set;
}

}  // namespace navkiln
