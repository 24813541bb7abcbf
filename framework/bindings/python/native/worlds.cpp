#include "worlds.hpp"

#include "flat_height.hpp"
#include "interrupts.hpp"
#include "keywords.hpp"
#include "timeline.hpp"

namespace navkiln::python {
namespace {

namespace fs = std::filesystem;
using Edits = std::vector<WorldEdit>;

template <class Source>
WorldHandle open_world(const Source& source, const Config& config, const std::string& agent,
                       const Edits& edits, const std::optional<fs::path>& prepared) {
  const GilReleased released;
  const World world(source, config, agent, {edits, prepared.value_or("")});
  WorldHandle handle{world, world};
  if (const auto height = world.is_streamed() ? std::nullopt : height_if_flat(world.mesh())) {
    handle.reader.ground = GroundPlane{world.frame(), *height};
  }
  return handle;
}

py::dict dict_of(const SurfacePoint& point) {
  return py::dict("position"_a = array_of(point.position), "polygon"_a = number_of(point.polygon),
                  "island"_a = number_of(point.island), "area"_a = point.area,
                  "tags"_a = py::frozenset(py::cast(point.tags)),
                  "origin"_a = number_of(point.origin), "snapped"_a = point.snapped,
                  "version"_a = point.version);
}

py::dict dict_of(const WallPoint& wall) {
  return py::dict("position"_a = array_of(wall.point), "normal"_a = array_of(wall.normal),
                  "distance"_a = wall.distance, "snapped"_a = wall.snapped,
                  "version"_a = wall.version);
}

template <class Answer>
py::object dict_or_none(const std::optional<Answer>& answer) {
  return answer ? py::object(dict_of(*answer)) : py::none();
}

py::object nearest(const WorldHandle& world, py::handle point, const py::dict& given) {
  const MeshPoint place = world.reader.place(point);
  const NearestOptions options = nearest_options(given);
  return dict_or_none(without_gil([&] { return world.view.nearest(place, options); }));
}

py::object nearest_wall(const WorldHandle& world, py::handle point, double radius,
                        const py::dict& given) {
  const MeshPoint place = world.reader.place(point);
  const QueryOptions options = query_options(given);
  return dict_or_none(without_gil([&] { return world.view.nearest_wall(place, radius, options); }));
}

std::optional<double> height(const WorldHandle& world, py::handle point, const py::dict& given) {
  const Vec3 place = world.reader.place(point).position;
  const QueryOptions options = query_options(given);
  return without_gil([&] { return world.view.height(place, options); });
}

bool reachable(const WorldHandle& world, py::handle start, py::handle goal, const py::dict& given) {
  const MeshPoint from = world.reader.place(start);
  const MeshPoint to = world.reader.place(goal);
  const QueryOptions options = query_options(given);
  return without_gil([&] { return world.view.reachable(from, to, options); });
}

py::object walk(const WorldHandle& world, py::handle start, py::handle target, bool slides,
                const py::dict& given) {
  const MeshPoint from = world.reader.place(start);
  const Vec3 to = world.reader.place(target).position;
  const QueryOptions options = query_options(given);
  const std::optional<Stride> stride = without_gil([&] {
    return slides ? world.view.move(from, to, options) : world.view.raycast(from, to, options);
  });
  if (!stride) return py::none();
  return py::make_tuple(dict_of(stride->end), dict_or_none(stride->wall));
}

double attribute(const WorldHandle& world, const std::string& name, py::handle answer) {
  if (PyIndex_Check(answer.ptr()) != 0) {
    const auto polygon = id_of<PolygonId>(answer.cast<std::int64_t>(), PolygonId::none, "polygon");
    return without_gil([&] { return world.view.attribute(name, polygon); });
  }
  SurfacePoint point{world.reader.place(answer)};
  point.origin = PolygonId(answer.attr("origin").cast<std::int32_t>());
  point.version = answer.attr("version").cast<std::uint64_t>();
  return without_gil([&] { return world.view.attribute(name, point); });
}

py::list apply(const std::vector<WorldHandle>& handles, const Edits& edits,
               std::optional<std::uint64_t> budget, int threads) {
  std::vector<World> worlds;
  worlds.reserve(handles.size());
  for (const WorldHandle& handle : handles) worlds.push_back(handle.editable.value());
  const EditOptions options{budget.value_or(UINT64_MAX), threads};
  py::list results;
  for (const EditResult& result :
       without_gil([&] { return apply_to_all(worlds, edits, options); })) {
    py::list tiles;
    for (const TileKey tile : result.tiles) tiles.append(py::make_tuple(tile.x, tile.z));
    results.append(py::make_tuple(result.version, texts_of(result.warnings), tiles));
  }
  return results;
}

// The version's mesh, with the config and the sources of its file.
py::tuple edited(const WorldHandle& world) {
  MeshSet meshes = Timeline::of(world.view).shared_state().stored();
  const EditedMesh version = without_gil([&] { return world.view.edited_mesh(); });
  meshes.meshes = {version.mesh};
  return py::make_tuple(std::move(meshes), numbers_of(version.numbers));
}

py::list prepare(const WorldHandle& world, const std::string& planner,
                 std::optional<std::size_t> memory) {
  const auto limit = memory ? std::make_shared<MemoryLimit>(*memory) : nullptr;
  return texts_of(interruptibly([&](const std::atomic<bool>& cancel) {
    return world.view.prepare(planner, {&cancel, limit});
  }));
}

void set_anchors(WorldHandle& world, const std::vector<std::pair<py::object, double>>& given) {
  std::vector<Anchor> anchors;
  anchors.reserve(given.size());
  for (const auto& [point, radius] : given) anchors.push_back({world.reader.point(point), radius});
  without_gil([&] { world.editable.value().set_anchors(std::move(anchors)); });
}

py::list anchors_of(const WorldHandle& world) {
  py::list anchors;
  for (const auto& [point, radius] : without_gil([&] { return world.view.anchors(); })) {
    anchors.append(py::make_tuple(array_of(point), radius));
  }
  return anchors;
}

py::tuple queries_in(const WorldHandle& world, const fs::path& file) {
  const std::vector<PathQuery> queries =
      read_queries(file, world.reader.ground.value_or(GroundPlane{world.view.frame()}));
  Names names;
  for (const PathQuery& query : queries) names.push_back(query.name);
  return py::make_tuple(rows_of(queries, [](const PathQuery& query) { return row_of(query.from); }),
                        rows_of(queries, [](const PathQuery& query) { return row_of(query.to); }),
                        names);
}

// A function of the view, as one of its handle.
template <class Result, class... Arguments>
auto of_view(Result (WorldView::*function)(Arguments...) const) {
  return [function](const WorldHandle& world, Arguments... arguments) -> std::decay_t<Result> {
    const GilReleased released;
    return (world.view.*function)(arguments...);
  };
}

}  // namespace

void bind_worlds(py::module_& module) {
  const py::class_<WorldEdit> edit(module, "Edit");
  module.def("parse_edits", &parse_edits, WithoutGil());
  module.def("read_edits", &read_edits, WithoutGil());
  module.def("apply", &apply);

  py::class_<WorldHandle>(module, "World")
      .def(py::init(&open_world<MeshSet>))
      .def(py::init(&open_world<MeshStream>))
      .def(
          "pin",
          [](const WorldHandle& self) { return WorldHandle{self.view.pin(), {}, self.reader}; },
          WithoutGil())
      .def(
          "instance",
          [](const WorldHandle& self) {
            const World world = self.editable.value().instance();
            return WorldHandle{world, world, self.reader};
          },
          WithoutGil())
      .def("agent", [](const WorldHandle& self) { return tuple_of(self.view.agent()); })
      .def("up", [](const WorldHandle& self) { return up_of(self.view.frame()); })
      .def("warnings", [](const WorldHandle& self) { return texts_of(self.view.warnings()); })
      .def("warnings_for",
           [](const WorldHandle& self, const py::dict& given) {
             const QueryOptions options = query_options(given);
             return without_gil([&] { return self.view.warnings_for(options); });
           })
      .def(
          "edits", [](const WorldHandle& self) { return edits_to_json(self.view.edits()); },
          WithoutGil())
      .def("version", of_view(&WorldView::version))
      .def("takes_geometry", of_view(&WorldView::takes_geometry))
      .def("planner_follows_edits", of_view(&WorldView::planner_follows_edits))
      .def("release_last_version", of_view(&WorldView::release_last_version))
      .def("is_prepared", of_view(&WorldView::is_prepared))
      .def("save_prepared", of_view(&WorldView::save_prepared))
      .def("prepare", &prepare)
      .def("edited", &edited)
      .def("anchors", &anchors_of)
      .def("set_anchors", &set_anchors)
      .def("read_queries", &queries_in)
      .def("nearest", &nearest)
      .def("nearest_wall", &nearest_wall)
      .def("height", &height)
      .def("reachable", &reachable)
      .def("walk", &walk)
      .def("attribute", &attribute);
}

}  // namespace navkiln::python
