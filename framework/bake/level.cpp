#include "level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/map_turn.hpp>
#include "grid_limits.hpp"
#include "input_hash.hpp"
#include "mesh_links.hpp"
#include "scene_reading.hpp"
#include "tagging.hpp"
#include "vector_maps.hpp"
#include "wildcards.hpp"

namespace navkiln {
namespace {

using Mirror = InputSettings::Mirror;

Volume place(Volume volume, const InputSettings& input) {
  for (Vec3& point : volume.outline) point = place_point(point, input);
  volume.radius *= input.scale;
  volume.bottom *= input.scale;
  volume.top *= input.scale;
  return volume;
}

// Afterwards, columns count along X and rows along Z again, but for the yaw.
GridMap place(GridMap map, const InputSettings& input) {
  const Vec3 size = map.frame.up == Frame::Up::y ? Vec3{1.0 * map.columns, 0, 1.0 * map.rows}
                                                 : Vec3{1.0 * map.columns, 1.0 * map.rows, 0};
  const Vec3 first = place_point(map.origin, input);
  const Vec3 last = place_point(map.origin + size * map.cell, input);
  const bool columns_reversed = last.x < first.x;
  const bool rows_reversed = last.z < first.z;
  if (rows_reversed) std::reverse(map.free.begin(), map.free.end());
  if (rows_reversed != columns_reversed) {
    for (auto row = map.free.begin(); row != map.free.end(); row += map.columns) {
      std::reverse(row, row + map.columns);
    }
  }
  if (input.mirror != Mirror::none) map.yaw = -map.yaw;
  map.origin =
      MapTurn(first, map.yaw)({std::min(first.x, last.x), first.y, std::min(first.z, last.z)});
  map.cell *= input.scale;
  map.frame = {};
  return map;
}

std::vector<std::string> list_area_names(const Scene& scene, const Settings& settings) {
  std::set<std::string> others;
  for (const auto& [name, patterns] : settings.areas) others.insert(name);
  for (const Volume& volume : scene.volumes) others.insert(volume.area);
  for (const Link& link : scene.links) others.insert(link.area);
  if (scene.map) others.insert(scene.map->terrains.begin(), scene.map->terrains.end());
  return area_list(std::move(others));
}

// By X, then Y, then Z. It has no branch, which avoids branch mispredictions.
std::size_t comes_before(Vec3 p, Vec3 q) {
  const auto sign = [](double a, double b) {
    return static_cast<int>(a < b) - static_cast<int>(b < a);
  };
  return 4 * sign(p.x, q.x) + 2 * sign(p.y, q.y) + sign(p.z, q.z) > 0 ? 1 : 0;
}

// Starting at the least corner makes every later rounding independent of where the file started.
SceneTriangle normalized(const SceneTriangle& triangle, const Scene& scene,
                         const InputSettings& input) {
  const auto& [a, b, c] = triangle.vertices;
  const std::array twice{a, b, c, a, b};
  std::size_t least = comes_before(scene.vertices[b], scene.vertices[a]);
  least += (2 - least) * comes_before(scene.vertices[c], scene.vertices[twice[least]]);
  SceneTriangle result{{twice[least], twice[least + 1], twice[least + 2]}, triangle.part};
  if (input.mirror != Mirror::none) std::swap(result.vertices[1], result.vertices[2]);
  return result;
}

// Those that are excluded or have no area are left out.
void add_triangles(const Scene& source, PartId unnamed, const Settings& settings, Level& level) {
  Scene& scene = level.scene;
  scene.triangles.reserve(source.triangles.size());
  level.facings.reserve(source.triangles.size());
  FaceTally tally(scene, settings.input.frame, settings.agents.front());
  for (SceneTriangle triangle : source.triangles) {
    if (!triangle.part.valid()) triangle.part = unnamed;
    if (level.part_areas[triangle.part] == Area::blocked) continue;
    triangle = normalized(triangle, scene, settings.input);
    const Vec3 normal = normal_of(scene, triangle);
    if (std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z) == 0) continue;
    add_prepared(triangle, tally.add(triangle, normal), level);
    level.amount.add(Amount::of(normal.y / 2, settings.grid.cell));
  }
  level.face_areas = tally.areas();
}

}  // namespace

std::vector<std::string> area_list(std::set<std::string> names) {
  names.erase("");
  names.erase("ground");
  if (names.size() >= static_cast<std::size_t>(Area::blocked)) {
    throw Error(fmt::format("the config and the level name {} area types", names.size() + 1),
                "a mesh holds 255 at most: join some of them");
  }
  std::vector<std::string> list{"ground"};
  list.insert(list.end(), names.begin(), names.end());
  return list;
}

void add_prepared(const SceneTriangle& triangle, Facing facing, Level& level) {
  level.scene.triangles.push_back(triangle);
  level.facings.push_back(facing);
}

void wind_floors_up(const std::vector<Facing>& facings, Scene& scene) {
  for (std::size_t i = 0; i < facings.size(); ++i) {
    auto& [a, b, c] = scene.triangles[i].vertices;
    if (facings[i].is_turned) std::swap(b, c);
  }
}

void hash_parts(Level& level) {
  level.part_hashes.clear();
  for (const PartId id : level.scene.parts.ids()) {
    const Part& part = level.scene.parts[id];
    InputHash hash(part.two_sided ? 1 : 0);
    for (const std::string& name : part.names) hash.add_text(name);
    if (level.part_areas[id] != Area::blocked) hash.add_text(level.area_of(id));
    level.part_hashes.add(hash.value());
  }
}

Bounds bounds_of(const Volume& volume) {
  const Bounds box = kit::bounds_of(volume.outline).grown({volume.radius, 0, volume.radius});
  return {{box.low.x, volume.bottom, box.low.z}, {box.high.x, volume.top, box.high.z}};
}

Vec3 place_point(Vec3 point, const InputSettings& input) {
  if (input.mirror == Mirror::x) point.x = -point.x;
  if (input.mirror == Mirror::z) point.z = -point.z;
  return input.frame.from_level(point * input.scale);
}

std::vector<PartId> matching_parts(const Scene& scene, const std::vector<std::string>& patterns,
                                   const std::string& key, Context& context) {
  std::vector<PartId> parts;
  for (const std::string& pattern : patterns) {
    const auto matches = [&](const std::string& name) {
      return name == pattern || matches_wildcard(name, pattern);
    };
    const std::size_t before = parts.size();
    for (const PartId part : scene.parts.ids()) {
      const std::vector<std::string>& names = scene.parts[part].names;
      if (std::any_of(names.begin(), names.end(), matches)) parts.push_back(part);
    }
    if (parts.size() == before) {
      context.warn(
          fmt::format("{}: \"{}\" matches no object or material of the level", key, pattern));
    }
  }
  return parts;
}

Level prepare_level(const Scene& source, const Settings& settings, Context& context) {
  if (const std::string fault = scene_fault(source); !fault.empty()) {
    throw Error("in the scene, " + fault, "mend the code that fills the scene");
  }
  if (source.mesh) throw Error("the scene is a finished mesh", "give it to import_mesh");
  check_triangle_count(source.triangles.size());
  const InputSettings& input = settings.input;
  Level level;
  Scene& scene = level.scene;
  scene.vertices.reserve(source.vertices.size());
  for (const Vec3& vertex : source.vertices) scene.vertices.push_back(place_point(vertex, input));
  for (const Volume& volume : source.volumes) scene.volumes.push_back(place(volume, input));
  scene.volumes.insert(scene.volumes.end(), settings.volumes.begin(), settings.volumes.end());
  level.tagged_volumes = take_tagged(scene.volumes);
  scene.links = given_links(source.links, settings);
  if (source.map) scene.map = place(*source.map, input);
  scene.parts = source.parts;
  const PartId unnamed = scene.parts.add({});
  for (Part& part : scene.parts) part.two_sided = part.two_sided || input.two_sided;

  level.area_names = list_area_names(scene, settings);
  level.part_areas.assign(scene.parts.size(), Area::ground);
  for (const auto& [name, patterns] : settings.areas) {
    for (const PartId part : matching_parts(scene, patterns, "areas." + name, context)) {
      level.part_areas[part] = find_area(level.area_names, name);
    }
  }
  for (const PartId part : matching_parts(scene, input.exclude, "input.exclude", context)) {
    level.part_areas[part] = Area::blocked;
  }

  hash_parts(level);
  add_triangles(source, unnamed, settings, level);
  if (source.vector_map) add_vector_map(*source.vector_map, unnamed, input, level);
  return level;
}

}  // namespace navkiln
