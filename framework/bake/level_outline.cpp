#include "level_outline.hpp"

#include <navkiln/kit/geometry/bounds.hpp>

#include "record_tables.hpp"
#include "scene_reading.hpp"

namespace navkiln {
namespace {

using StoredVolumes = flatbuffers::Vector<Offset<schema::Volume>>;

double overhang_of(const Bounds& box, const Bounds& square) {
  if (box.empty()) return 0;
  return std::max({square.low.x - box.low.x, square.low.z - box.low.z, box.high.x - square.high.x,
                   box.high.z - square.high.z});
}

Offset<StoredVolumes> encode_volumes(FlatBufferBuilder& builder,
                                     const std::vector<Volume>& volumes) {
  return store_each(builder, volumes, [&](const Volume& volume) {
    const auto name = builder.CreateString(volume.name);
    const auto outline = store<schema::Point>(builder, volume.outline);
    const auto area = builder.CreateString(volume.area);
    const auto tags = store_texts(builder, volume.tags);
    return schema::CreateVolume(builder, name, outline, volume.radius, volume.bottom, volume.top,
                                area, tags);
  });
}

std::vector<Volume> decode_volumes(const StoredVolumes& stored) {
  std::vector<Volume> volumes;
  for (const schema::Volume* each : stored) {
    const std::vector<std::string> tags = fetch(*each->tags());
    volumes.push_back({each->name()->str(),
                       {},
                       each->radius(),
                       each->bottom(),
                       each->top(),
                       each->area()->str(),
                       {tags.begin(), tags.end()}});
    fetch(*each->outline(), volumes.back().outline);
  }
  return volumes;
}

Offset<schema::Map> encode_map(FlatBufferBuilder& builder, const GridMap& map) {
  const auto cells = store<std::uint8_t>(builder, map.free);
  const auto terrains = store_texts(builder, map.terrains);
  const schema::Point origin = encode(map.origin);
  return schema::CreateMap(builder, map.columns, map.rows, cells, &origin, map.cell, map.yaw,
                           terrains);
}

GridMap decode_map(const schema::Map& stored) {
  GridMap map{.columns = stored.columns(),
              .rows = stored.rows(),
              .origin = decode(*stored.origin()),
              .cell = stored.cell(),
              .yaw = stored.yaw(),
              .terrains = fetch(*stored.terrains())};
  fetch(*stored.free(), map.free);
  return map;
}

}  // namespace

LevelOutline::LevelOutline(const Level& whole)
    : level{.scene = {.volumes = whole.scene.volumes,
                      .links = whole.scene.links,
                      .map = whole.scene.map},
            .area_names = whole.area_names,
            .tagged_volumes = whole.tagged_volumes,
            .face_areas = {.bounds = whole.face_areas.bounds},
            .amount = whole.amount} {}

void PremiseLimits::add(const ShellPremises& premises, const Bounds& square) {
  least_level.raise_to(premises.least_level);
  overhang = std::max(overhang, overhang_of(premises.reach, square));
  sky_overhang = std::max(sky_overhang, overhang_of(premises.sky_reach, square));
}

void LevelOutline::add_parts(const TileFaces& faces) {
  const Scene& scene = faces.level->scene;
  std::map<PartId, Bounds> boxes;
  for (const std::uint32_t index : faces.triangles) {
    const SceneTriangle& triangle = scene.triangles[index];
    boxes[triangle.part].add(kit::bounds_of(corners_of(scene, triangle)));
  }
  for (const auto& [part, box] : boxes) {
    for (const std::string& name : scene.parts[part].names) parts[name].add(box);
  }
}

std::string LevelOutline::bytes() const {
  FlatBufferBuilder builder;
  const auto area_names = store_texts(builder, level.area_names);
  const auto volumes = encode_volumes(builder, level.scene.volumes);
  const auto tagged = encode_volumes(builder, level.tagged_volumes);
  const auto links = store_each(builder, level.scene.links, [&](const Link& link) {
    const auto stored = encode(builder, link);
    return schema::CreateLevelLink(builder, stored, store_texts(builder, link.agents));
  });
  const auto map = level.scene.map ? encode_map(builder, *level.scene.map) : 0;
  const auto boxes = store_each(builder, parts, [&](const auto& part) {
    const schema::Box box = encode(part.second);
    return schema::CreateNamedBox(builder, builder.CreateString(part.first), &box);
  });
  const auto parted =
      store<schema::Key>(builder, std::vector(parted_tiles.begin(), parted_tiles.end()));
  const schema::Box bounds = encode(level.face_areas.bounds);
  const schema::Amount amount = encode(level.amount);
  const schema::Amount least = encode(limits.least_level);
  return finished(
      builder, schema::CreateLevelOutline(builder, area_names, volumes, tagged, links, map, &bounds,
                                          &amount, recipe, identity, boxes, &least, limits.overhang,
                                          limits.sky_overhang, parted));
}

LevelOutline LevelOutline::from(const RecordBlock& block) {
  const std::string bytes = block.bytes();
  const auto& stored = verified<schema::LevelOutline>(bytes);
  LevelOutline outline;
  Level& level = outline.level;
  level.area_names = fetch(*stored.area_names());
  level.scene.volumes = decode_volumes(*stored.volumes());
  level.tagged_volumes = decode_volumes(*stored.tagged_volumes());
  for (const schema::LevelLink* link : *stored.links()) {
    level.scene.links.push_back(decode(*link->link()));
    level.scene.links.back().agents = fetch(*link->agents());
  }
  if (stored.map() != nullptr) level.scene.map = decode_map(*stored.map());
  level.face_areas.bounds = decode(*stored.bounds());
  level.amount = decode(*stored.amount());
  outline.recipe = stored.recipe();
  outline.identity = stored.identity();
  for (const schema::NamedBox* part : *stored.parts()) {
    outline.parts[part->name()->str()] = decode(*part->box());
  }
  outline.limits = {decode(*stored.least_level()), stored.overhang(), stored.sky_overhang()};
  std::vector<TileKey> parted;
  fetch(*stored.parted_tiles(), parted);
  outline.parted_tiles.insert(parted.begin(), parted.end());

  const std::string fault =
      scene_fault(level.scene) + scene_fault({.volumes = level.tagged_volumes});
  if (!fault.empty()) throw Error(fault);
  if (level.area_names.empty() ||
      level.area_names.size() > static_cast<std::size_t>(Area::blocked) ||
      !(stored.overhang() >= 0 && stored.sky_overhang() >= 0)) {
    throw Error("the level's outline makes no sense");
  }
  return outline;
}

}  // namespace navkiln
