// Making meshes, and exporting them: all that the runtime lacks.
#include <fmt/core.h>

#include <atomic>

#include "boundary.hpp"
#include "toml_text.hpp"

using namespace navkiln;
using namespace navkiln::c_api;

struct NavkilnCancel {
  std::atomic<bool> requested = false;
};

namespace {

Table<VertexId, Vec3> vertices_of(const NavkilnVec3* vertices, size_t count) {
  Table<VertexId, Vec3> table;
  for (const NavkilnVec3 vertex : array(vertices, count, "vertices")) table.add(from_c(vertex));
  return table;
}

VertexId vertex_at(const uint32_t* indices, size_t place, size_t vertex_count) {
  const uint32_t index = need(indices, "indices")[place];
  if (index < vertex_count) return VertexId(index);
  throw Error(
      fmt::format("indices[{}] is {}, but there are {} vertices", place, index, vertex_count),
      "count the vertices from 0");
}

void hand_over(BakeResult result, NavkilnMeshes** meshes) {
  report(result.warnings);
  *meshes = new NavkilnMeshes(std::move(result.meshes));
}

// Each area type is a part of that name, which the config then paints.
Scene scene_of(const NavkilnLevel& level, Config& config) {
  Scene scene{.vertices = vertices_of(level.vertices, level.vertex_count)};
  for (const char* area : array(level.area_names, level.area_count, "area_names")) {
    const std::string name = need(area, "area_names[]");
    scene.parts.add({{name}});
    if (name != "ground") config.set(fmt::format("areas.{}=[{}]", toml_key(name), toml_text(name)));
  }
  scene.triangles.resize(level.triangle_count);
  for (size_t i = 0; i < level.triangle_count; ++i) {
    SceneTriangle& triangle = scene.triangles[i];
    for (size_t corner = 0; corner < 3; ++corner) {
      triangle.vertices[corner] = vertex_at(level.indices, 3 * i + corner, level.vertex_count);
    }
    if (level.areas == nullptr) continue;
    triangle.part = PartId(level.areas[i]);
    if (scene.parts.holds(triangle.part)) continue;
    throw Error(fmt::format("areas[{}] is {}, but there are {} area names", i, level.areas[i],
                            level.area_count),
                "count the names from 0");
  }
  return scene;
}

BakeOptions options_of(const NavkilnBakeOptions* given) {
  if (given == nullptr) return {};
  BakeOptions options{.threads = given->threads,
                      .check = (given->flags & NAVKILN_BAKE_CHECK) != 0,
                      .reuse = given->reuse != nullptr ? &given->reuse->meshes : nullptr,
                      .cancel = given->cancel != nullptr ? &given->cancel->requested : nullptr};
  if (given->progress == nullptr) return options;
  options.progress = [given](size_t done, size_t total) {
    return given->progress(given->user, done, total) != 0;
  };
  return options;
}

}  // namespace

NavkilnStatus navkiln_bake(const NavkilnVec3* vertices, size_t vertex_count,
                           const uint32_t* indices, size_t triangle_count,
                           const NavkilnConfig* config, NavkilnMeshes** meshes) {
  const NavkilnLevel level{vertices, vertex_count, indices, triangle_count};
  return navkiln_bake_level(&level, config, nullptr, meshes);
}

NavkilnStatus navkiln_bake_level(const NavkilnLevel* level, const NavkilnConfig* config,
                                 const NavkilnBakeOptions* options, NavkilnMeshes** meshes) {
  return guarded([&] {
    need(meshes, "meshes");
    Config with_areas = config_of(config);
    const Scene scene = scene_of(*need(level, "level"), with_areas);
    hand_over(bake_scene(scene, with_areas, options_of(options)), meshes);
  });
}

NavkilnStatus navkiln_bake_files(const char* const* files, size_t file_count,
                                 const NavkilnConfig* config, const NavkilnBakeOptions* options,
                                 NavkilnMeshes** meshes) {
  return guarded([&] {
    need(meshes, "meshes");
    std::vector<std::filesystem::path> levels;
    for (const char* file : array(files, file_count, "files"))
      levels.push_back(path_of(file, "files[]"));
    hand_over(bake(levels, config_of(config), options_of(options)), meshes);
  });
}

NavkilnStatus navkiln_cancel_new(NavkilnCancel** cancel) {
  return guarded([&] {
    need(cancel, "cancel");
    *cancel = new NavkilnCancel;
  });
}

NavkilnStatus navkiln_cancel_request(NavkilnCancel* cancel) {
  return guarded([&] { need(cancel, "cancel")->requested = true; });
}

void navkiln_cancel_free(NavkilnCancel* cancel) { delete cancel; }

NavkilnStatus navkiln_import(const NavkilnVec3* vertices, size_t vertex_count,
                             const uint32_t* indices, const uint32_t* face_sizes, size_t face_count,
                             const NavkilnConfig* config, NavkilnMeshes** meshes) {
  return guarded([&] {
    need(meshes, "meshes");
    FinishedMesh mesh{.vertices = vertices_of(vertices, vertex_count)};
    size_t place = 0;
    for (size_t face = 0; face < face_count; ++face) {
      std::vector<VertexId>& ring = mesh.faces.emplace_back().vertices;
      ring.resize(face_sizes != nullptr ? face_sizes[face] : 3);
      for (VertexId& vertex : ring) vertex = vertex_at(indices, place++, vertex_count);
    }
    hand_over(import_mesh(mesh, config_of(config)), meshes);
  });
}

NavkilnStatus navkiln_import_file(const char* file, const NavkilnConfig* config,
                                  NavkilnMeshes** meshes) {
  return guarded([&] {
    need(meshes, "meshes");
    hand_over(import_file(path_of(file), config_of(config)), meshes);
  });
}

NavkilnStatus navkiln_export(const NavkilnMeshes* meshes, const char* file,
                             const NavkilnConfig* config, const char* agent) {
  return guarded([&] {
    report(export_mesh(need(meshes, "meshes")->meshes, path_of(file), config_of(config),
                       {.agent = agent_of(agent)}));
  });
}
