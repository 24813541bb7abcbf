#include "tile_geometry.hpp"

#include "record_tables.hpp"
#include "scene_reading.hpp"

namespace navkiln {

void FaceCopier::copy(std::uint32_t triangle) {
  SceneTriangle copied = from_.scene.triangles[triangle];
  for (VertexId& vertex : copied.vertices) {
    const auto [entry, is_new] = vertices_.try_emplace(vertex.value);
    if (is_new) entry->second = to_.scene.vertices.add(from_.scene.vertices[vertex]);
    vertex = entry->second;
  }
  const auto [entry, is_new] = parts_.try_emplace(copied.part.value);
  if (is_new) {
    entry->second = to_.scene.parts.add(from_.scene.parts[copied.part]);
    to_.part_areas.add(find_area(to_.area_names, from_.area_of(copied.part)));
    to_.part_hashes.add(from_.part_hashes[copied.part]);
  }
  copied.part = entry->second;
  add_prepared(copied, from_.facings[triangle], to_);
}

std::shared_ptr<const RecordBlock> encode_geometry(const TileFaces& faces) {
  Level own{.area_names = faces.level->area_names};
  FaceCopier copier(*faces.level, own);
  for (const std::uint32_t triangle : faces.triangles) copier.copy(triangle);
  std::vector<std::array<VertexId, 3>> rings;
  std::vector<PartId> part_of_triangle;
  for (const SceneTriangle& triangle : own.scene.triangles) {
    rings.push_back(triangle.vertices);
    part_of_triangle.push_back(triangle.part);
  }

  FlatBufferBuilder builder;
  const auto vertices = encode(builder, own.scene.vertices);
  const auto triangles = store<schema::Triangle>(builder, rings);
  const auto part_of = store<std::uint32_t>(builder, part_of_triangle);
  const auto parts = store_each(builder, own.scene.parts.ids(), [&](PartId id) {
    const auto names = store_texts(builder, own.scene.parts[id].names);
    const auto area = builder.CreateString(own.area_of(id));
    return schema::CreatePart(builder, names, own.scene.parts[id].two_sided, area);
  });
  return std::make_shared<const StoredBlock>(
      finished(builder, schema::CreateTileGeometry(builder, vertices, triangles, part_of, parts)));
}

Level decode_geometry(const RecordBlock& block) {
  const std::string bytes = block.bytes();
  const auto& stored = verified<schema::TileGeometry>(bytes);
  Level level;
  Scene& scene = level.scene;
  std::set<std::string> areas;
  for (const schema::Part* part : *stored.parts()) areas.insert(part->area()->str());
  level.area_names = area_list(std::move(areas));
  for (const schema::Part* part : *stored.parts()) {
    scene.parts.add({fetch(*part->names()), part->two_sided()});
    level.part_areas.add(find_area(level.area_names, part->area()->str()));
  }
  hash_parts(level);

  std::vector<std::array<VertexId, 3>> rings;
  std::vector<PartId> part_of;
  decode(*stored.vertices(), scene.vertices);
  fetch(*stored.triangles(), rings);
  fetch(*stored.part_of(), part_of);
  const auto is_known = [&](PartId part) {
    return scene.parts.holds(part) && level.part_areas[part] != Area::blocked;
  };
  if (part_of.size() != rings.size() || !std::ranges::all_of(part_of, is_known)) {
    throw Error("not every triangle has one part");
  }
  scene.triangles.reserve(rings.size());
  for (std::size_t i = 0; i < rings.size(); ++i) scene.triangles.push_back({rings[i], part_of[i]});
  if (const std::string fault = scene_fault(scene); !fault.empty()) throw Error(fault);
  level.facings.reserve(rings.size());
  for (const SceneTriangle& triangle : scene.triangles) {
    level.facings.push_back(facing_of(normal_of(scene, triangle), scene.parts[triangle.part]));
  }
  return level;
}

void add_all_geometry(const RecordBlocks& geometry, const TileLayout& layout, Level& level) {
  for (const auto& [key, block] : geometry) {
    const Level tile = decode_geometry(*block);
    FaceCopier copier(tile, level);
    for (std::uint32_t i = 0; i < tile.scene.triangles.size(); ++i) {
      if (layout.key_at(corners_of(tile.scene, tile.scene.triangles[i])[0]) == key) copier.copy(i);
    }
  }
}

}  // namespace navkiln
