#include <navkiln/export_mesh.hpp>
#include <navkiln/import.hpp>
#include <navkiln/world.hpp>

#include "errors.hpp"
#include "interrupts.hpp"
#include "keywords.hpp"

namespace navkiln::python {
namespace {

namespace fs = std::filesystem;

// Each part gives its names to its triangles, for `[areas]` and `input.exclude` to match.
Scene triangle_scene(const Given<double>& vertices, const Given<std::int64_t>& triangles,
                     const Given<std::int64_t>& parts, const std::vector<Names>& part_names) {
  Scene scene;
  for (const Vec3 vertex : points_of(vertices, "the vertices")) scene.vertices.add(vertex);
  for (const Names& names : part_names) scene.parts.add({.names = names});
  require_shape(triangles, {-1, 3}, "the triangles");
  require_shape(parts, {triangles.shape(0)}, "the parts");
  scene.triangles.resize(triangles.shape(0));
  const std::int64_t* corner = triangles.data();
  const std::int64_t* part = parts.data();
  for (SceneTriangle& triangle : scene.triangles) {
    for (VertexId& vertex : triangle.vertices) {
      vertex = id_of<VertexId>(*corner++, scene.vertices.size(), "vertex");
    }
    if (const std::int64_t number = *part++; number != -1) {
      triangle.part = id_of<PartId>(number, scene.parts.size(), "part");
    }
  }
  return scene;
}

Scene map_scene(const Given<bool>& free, double cell, const std::array<double, 3>& origin,
                double yaw, const std::string& up) {
  require_shape(free, {-1, -1}, "a map");
  if (std::max(free.shape(0), free.shape(1)) > INT32_MAX) throw Error("the map is too large");
  return {.map = GridMap{.columns = static_cast<int>(free.shape(1)),
                         .rows = static_cast<int>(free.shape(0)),
                         .free = {free.data(), free.data() + free.size()},
                         .origin = {origin[0], origin[1], origin[2]},
                         .cell = cell,
                         .frame = frame_of(up),
                         .yaw = yaw}};
}

py::dict triangles_of(const std::vector<fs::path>& files, const Config& config) {
  const Scene scene = without_gil([&] { return read_scene(files, config); });
  if (scene.map || scene.vector_map) {
    throw Error(files.front().string() + ": this is a 2D map, which has no triangles",
                "give the file itself to bake()");
  }
  std::vector<Names> part_names;
  for (const Part& part : scene.parts) part_names.push_back(part.names);
  const auto corners = [](const SceneTriangle& triangle) { return row_of(triangle.vertices); };
  const auto part = [](const SceneTriangle& triangle) { return number_of(triangle.part); };
  return py::dict(
      "vertices"_a = array_of(scene.vertices), "triangles"_a = rows_of(scene.triangles, corners),
      "parts"_a = column_of<std::int32_t>(scene.triangles, part), "part_names"_a = part_names);
}

py::tuple outcome_of(BakeResult&& result, const std::vector<Repair>& repairs = {}) {
  py::dict counts;
  for (const Repair& repair : repairs) counts[py::str(repair.kind)] = repair.count;
  return py::make_tuple(
      std::move(result.meshes),
      py::dict("warnings"_a = texts_of(result.warnings), "read_ms"_a = result.read_ms,
               "bake_ms"_a = result.bake_ms, "stage_ms"_a = result.stage_ms,
               "counters"_a = result.counters, "tiles_baked"_a = result.tiles.baked,
               "tiles_reused"_a = result.tiles.reused, "repairs"_a = counts));
}

py::tuple bake_level(const py::object& level, const Config& config, const py::object& progress,
                     const py::dict& given) {
  BakeOptions options;
  std::pair shard(0, 1);
  Keywords(given)
      .take("threads", options.threads)
      .take("check", options.check)
      .take("dump", options.dump)
      .take("reuse", options.reuse)
      .take("shard", shard)
      .finish();
  options.shard = {shard.first, shard.second};

  // What the function raises is no plugin's fault, so it waits outside the library.
  std::optional<py::error_already_set> raised;
  if (!progress.is_none()) {
    options.progress = [&](std::size_t done, std::size_t total) {
      const py::gil_scoped_acquire acquired;
      try {
        progress(done, total);
      } catch (const py::error_already_set& exception) {
        raised = exception;
      }
      return !raised;
    };
  }
  const Scene* scene = py::isinstance<Scene>(level) ? level.cast<const Scene*>() : nullptr;
  const auto files =
      scene != nullptr ? std::vector<fs::path>() : level.cast<std::vector<fs::path>>();
  try {
    return outcome_of(interruptibly([&](const std::atomic<bool>& cancel) {
      options.cancel = &cancel;
      return scene != nullptr ? bake_scene(*scene, config, options) : bake(files, config, options);
    }));
  } catch (const Cancelled&) {
    if (raised) throw py::error_already_set(*raised);
    throw;
  }
}

py::tuple outcome_of_import(ImportResult result) {
  const std::vector<Repair> repairs = std::move(result.repairs);
  return outcome_of(std::move(result), repairs);
}

py::tuple import_from_file(const fs::path& file, const Config& config) {
  return outcome_of_import(without_gil([&] { return import_file(file, config); }));
}

py::tuple import_from_arrays(const Given<double>& vertices,
                             const std::vector<std::vector<std::int64_t>>& faces,
                             const Names& areas, const Config& config) {
  FinishedMesh mesh;
  for (const Vec3 vertex : points_of(vertices, "the vertices")) mesh.vertices.add(vertex);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    Face& face = mesh.faces.emplace_back(Face{.area = areas.at(i)});
    for (const std::int64_t corner : faces[i]) {
      face.vertices.push_back(id_of<VertexId>(corner, mesh.vertices.size(), "vertex"));
    }
  }
  return outcome_of_import(without_gil([&] { return import_mesh(mesh, config); }));
}

// From a file or bytes. It also gives a message for each tile that it has skipped.
py::tuple load(const py::object& given, bool skips_damaged) {
  const MeshSource source = py::isinstance<py::bytes>(given)
                                ? MeshSource::memory(given.cast<std::string_view>())
                                : MeshSource::file(given.cast<fs::path>());
  std::vector<DamagedTile> damaged;
  MeshSet meshes = without_gil(
      [&] { return skips_damaged ? MeshSet::load(source, damaged) : MeshSet::load(source); });
  Names messages;
  for (const DamagedTile& tile : damaged) messages.push_back(tile.message);
  return py::make_tuple(std::move(meshes), texts_of(messages));
}

py::dict dict_of(const MeshSummary& summary) {
  return py::dict("polygons"_a = summary.polygons, "vertices"_a = summary.vertices,
                  "detail_triangles"_a = summary.detail_triangles, "links"_a = summary.links,
                  "area"_a = summary.area, "island_areas"_a = summary.island_areas,
                  "bounds"_a = array_of(std::array{summary.bounds.low, summary.bounds.high}),
                  "hash"_a = summary.hash);
}

py::list export_to(const MeshSet& meshes, const fs::path& file, const Config& config,
                   const std::string& agent, const std::vector<Path>& paths,
                   const py::dict& asked) {
  const ExportOptions options{agent, paths, path_options(asked)};
  return texts_of(without_gil([&] { return export_mesh(meshes, file, config, options); }));
}

void bind_mesh_set(py::module_& module) {
  py::class_<MeshSet>(module, "MeshSet")
      .def_readonly("config", &MeshSet::config)
      .def("up", [](const MeshSet& self) { return up_of(self.frame); })
      .def("agents",
           [](const MeshSet& self) {
             Names names;
             for (const auto& mesh : self.meshes) names.push_back(mesh->agent.name);
             return names;
           })
      .def("arrays",
           [](const MeshSet& self, const std::string& agent) {
             return arrays_of(*self.mesh(agent), self.frame);
           })
      .def("summary",
           [](const MeshSet& self, const std::string& agent) {
             return dict_of(without_gil([&] { return summarize(*self.mesh(agent), self.frame); }));
           })
      .def(
          "validate",
          [](const MeshSet& self, const std::string& agent) {
            return validate(*self.mesh(agent), self.frame);
          },
          WithoutGil())
      .def("with_edits",
           [](const MeshSet& self, const std::vector<WorldEdit>& edits, const Config& config) {
             AppliedEdits applied = without_gil([&] { return apply_edits(self, edits, config); });
             return py::make_tuple(std::move(applied.meshes), texts_of(applied.warnings));
           })
      .def("with_sources",
           [](MeshSet self, const std::vector<fs::path>& files) {
             for (const fs::path& file : files) self.add_source(file);
             return self;
           })
      .def("save", &MeshSet::save, WithoutGil())
      .def("to_bytes",
           [](const MeshSet& self) {
             return py::bytes(without_gil([&] { return self.to_bytes(); }));
           })
      .def("export", &export_to);

  py::class_<MeshStream>(module, "MeshStream")
      .def(py::init([](const fs::path& file, std::size_t budget) {
        return without_gil([&] { return MeshStream(MeshSource::file(file), budget); });
      }))
      .def("agents", &MeshStream::agents)
      .def("summary", [](const MeshStream& self,
                         const std::string& agent) { return dict_of(self.summary(agent)); })
      .def("usage", [](const MeshStream& self) {
        const auto [budget, held, most_held, anchored, tiles_read] = self.usage();
        return py::make_tuple(budget, held, most_held, anchored, tiles_read);
      });
}

}  // namespace

void bind_meshes(py::module_& module) {
  bind_mesh_set(module);
  const py::class_<Scene> scene(module, "Scene");
  module.def("triangle_scene", &triangle_scene);
  module.def("map_scene", &map_scene);
  module.def("read_triangles", &triangles_of);
  module.def("bake", &bake_level);
  module.def("join", [](const std::vector<fs::path>& parts, const Config& plugins, bool check) {
    return outcome_of(without_gil([&] { return join_parts(parts, plugins, {.check = check}); }));
  });
  module.def("import_file", &import_from_file);
  module.def("import_arrays", &import_from_arrays);
  module.def("load", &load);
}

}  // namespace navkiln::python
