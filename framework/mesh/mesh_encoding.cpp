#include "mesh_encoding.hpp"

#include <navkiln_generated.h>

#include <bit>
#include <cstring>
#include <navkiln/error.hpp>
#include <type_traits>

#include "mesh_builder.hpp"
#include "validation.hpp"

namespace navkiln {
namespace {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

// The schema's structs have the layout of ours, without padding, so arrays are copied whole.
static_assert(std::endian::native == std::endian::little);
template <class Stored, class Item>
constexpr bool same_layout = sizeof(Stored) == sizeof(Item) && std::is_trivially_copyable_v<Item>;

template <class Stored, class Item>
auto store(FlatBufferBuilder& builder, const Array<Item>& items) {
  static_assert(same_layout<Stored, Item>);
  if (items.size() >= (FLATBUFFERS_MAX_BUFFER_SIZE - builder.GetSize()) / sizeof(Item)) {
    throw Error("the meshes take more than the format's 2 GB");
  }
  Stored* target = nullptr;
  const auto stored = builder.CreateUninitializedVectorOfStructs(items.size(), &target);
  if (!items.empty()) {
    std::memcpy(static_cast<void*>(target), items.data(), items.size() * sizeof(Item));
  }
  return stored;
}

// The verifier lets an array's items be misaligned, so they are never read in place.
template <class Stored, class Item, class Allocator>
void fetch(const flatbuffers::Vector<Stored>& stored, std::vector<Item, Allocator>& items) {
  static_assert(same_layout<std::remove_pointer_t<Stored>, Item>);
  items.resize(stored.size());
  if (items.empty()) return;
  std::memcpy(static_cast<void*>(items.data()), stored.Data(), items.size() * sizeof(Item));
}

Offset<schema::Link> encode(FlatBufferBuilder& builder, const Link& link) {
  const auto name = builder.CreateString(link.name);
  const auto area = builder.CreateString(link.area);
  const schema::Point from(link.from.x, link.from.y, link.from.z);
  const schema::Point to(link.to.x, link.to.y, link.to.z);
  return schema::CreateLink(builder, name, &from, &to, link.both_ways, area, link.cost);
}

Link decode(const schema::Link& stored) {
  const auto point = [](const schema::Point* end) { return Vec3{end->x(), end->y(), end->z()}; };
  return {stored.name()->str(), point(stored.from()), point(stored.to()),
          stored.both_ways(),   stored.area()->str(), stored.cost()};
}

// Each piece is made in a statement of its own, since the order of arguments is up to the compiler.
Offset<schema::Mesh> encode(FlatBufferBuilder& builder, const NavMesh& mesh) {
  Array<IdRange<CornerId>> rings;
  std::vector<std::uint8_t> area_indices;
  for (const Polygon& polygon : mesh.polygons) {
    rings.push_back(polygon.corners);
    area_indices.push_back(static_cast<std::uint8_t>(polygon.area));
  }
  std::vector<Offset<schema::Attribute>> columns;
  for (const auto& [name, values] : mesh.attributes) {
    const auto stored_name = builder.CreateString(name);
    const auto stored_values = builder.CreateVector(values.data(), values.size());
    columns.push_back(schema::CreateAttribute(builder, stored_name, stored_values));
  }

  const Agent& who = mesh.agent;
  const auto name = builder.CreateString(who.name);
  const auto agent =
      schema::CreateAgent(builder, name, who.radius, who.height, who.climb, who.slope);
  const auto areas = builder.CreateVector(area_indices);
  const auto area_names = builder.CreateVectorOfStrings(mesh.area_names);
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
  const auto links = builder.CreateVector(each_link);
  const Grid& grid = mesh.grid;
  const schema::Point origin(grid.origin.x, grid.origin.y, grid.origin.z);
  return schema::CreateMesh(builder, agent, vertices, corners, polygons, areas, area_names,
                            attributes, points, triangles, of_polygon, mesh.height_tolerance,
                            &origin, grid.cell, grid.cell_height, links);
}

NavMesh decode(const schema::Mesh& stored) {
  NavMesh mesh;
  const schema::Agent& agent = *stored.agent();
  mesh.agent = {agent.name()->str(), agent.radius(), agent.height(), agent.climb(), agent.slope()};
  mesh.height_tolerance = stored.height_tolerance();
  mesh.grid = {.cell = stored.cell(), .cell_height = stored.cell_height()};
  if (const schema::Point* origin = stored.grid_origin()) {
    mesh.grid.origin = {origin->x(), origin->y(), origin->z()};
  }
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
  for (const auto* attribute : *stored.attributes()) {
    fetch(*attribute->values(), mesh.attributes[attribute->name()->str()]);
  }
  if (stored.links() != nullptr) {
    for (const schema::Link* link : *stored.links()) mesh.links.push_back(decode(*link));
  }

  const std::vector<std::string> faults = validate_structure(mesh);
  if (!faults.empty()) throw Error(faults.front());
  label_islands(mesh);
  return mesh;
}

}  // namespace

std::string encode_meshes(const MeshSet& set) {
  FlatBufferBuilder builder;
  const auto config = builder.CreateString(set.config);
  std::vector<Offset<schema::Mesh>> each;
  each.reserve(set.meshes.size());
  for (const auto& mesh : set.meshes) each.push_back(encode(builder, *mesh));
  const auto meshes = builder.CreateVector(each);
  const auto up = set.frame.up == Frame::Up::y ? schema::Up::Y : schema::Up::Z;
  const auto sources = builder.CreateVector(set.sources);
  builder.Finish(schema::CreateMeshSet(builder, meshes, up, config, sources));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

MeshSet decode_meshes(std::string_view body) {
  if (body.size() >= FLATBUFFERS_MAX_BUFFER_SIZE)
    throw Error("it is larger than the format allows");
  flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(body.data()), body.size());
  if (!schema::VerifyMeshSetBuffer(verifier)) throw Error("its tables do not fit the schema");

  const schema::MeshSet& stored = *schema::GetMeshSet(body.data());
  if (stored.up() > schema::Up::MAX) throw Error("its up axis is neither Y nor Z");
  MeshSet set;
  set.frame.up = stored.up() == schema::Up::Y ? Frame::Up::y : Frame::Up::z;
  set.config = stored.config()->str();
  if (stored.sources() != nullptr) fetch(*stored.sources(), set.sources);
  for (const schema::Mesh* mesh : *stored.meshes()) {
    set.meshes.push_back(std::make_shared<const NavMesh>(decode(*mesh)));
  }
  return set;
}

}  // namespace navkiln
