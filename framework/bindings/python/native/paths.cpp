#include <mutex>

#include "keywords.hpp"
#include "thinned_tracks.hpp"
#include "worlds.hpp"

namespace navkiln::python {
namespace {

struct SearchHandle {
  explicit SearchHandle(PathSearch begun) : search(std::move(begun)) {}

  PathSearch search;
  std::mutex in_use;
};

py::list ends_of(const Path& path) {
  py::list ends;
  for (const MeshPoint& end : path.ends) ends.append(tuple_of(end));
  return ends;
}

py::list links_of(const Path& path) {
  py::list links;
  for (const auto& [name, area, point, tags, user_id] : path.links) {
    links.append(py::make_tuple(name, area, point, py::frozenset(py::cast(tags)), user_id));
  }
  return links;
}

py::array polygons_of(const Path& path) { return numbers_of(path.polygons); }

py::tuple state_of(const Path& path) {
  return py::make_tuple(static_cast<int>(path.status), array_of(path.points), links_of(path),
                        path.length, path.ground_length, path.cost, path.graph_cost, path.expanded,
                        polygons_of(path), array_of(path.trace), path.goal, path.version,
                        ends_of(path), path.snapped, path.warnings);
}

Path path_of(const py::tuple& state) {
  using LinkState =
      std::tuple<std::string, std::string, std::size_t, Tags, std::optional<std::uint32_t>>;
  Path path{.status = static_cast<PathStatus>(state[0].cast<int>()),
            .points = points_of(Given<double>(state[1]), "the points"),
            .length = state[3].cast<double>(),
            .ground_length = state[4].cast<double>(),
            .cost = state[5].cast<double>(),
            .graph_cost = state[6].cast<double>(),
            .expanded = state[7].cast<std::uint64_t>(),
            .trace = points_of(Given<double>(state[9]), "the trace"),
            .goal = state[10].cast<std::size_t>(),
            .version = state[11].cast<std::uint64_t>(),
            .snapped = state[13].cast<std::array<double, 2>>(),
            .warnings = state[14].cast<Names>()};
  for (const auto& [name, area, point, tags, user_id] : state[2].cast<std::vector<LinkState>>()) {
    path.links.push_back({name, area, point, tags, user_id});
  }
  for (const py::handle polygon : state[8])
    path.polygons.emplace_back(polygon.cast<std::int32_t>());
  for (std::size_t i = 0; i < path.ends.size(); ++i) {
    const py::tuple end = py::list(state[12])[i];
    path.ends[i] = {PointReader().point(end[0]), PolygonId(end[1].cast<std::int32_t>())};
  }
  return path;
}

// Each agent's track, as a path for a picture. `agents` count from 0.
std::vector<Path> routes_of(const Given<std::int64_t>& agents, const Given<double>& positions,
                            std::size_t count, const Given<double>& bounds, double agent_height) {
  const std::vector<Vec3> points = points_of(positions, "the positions");
  require_shape(agents, {static_cast<py::ssize_t>(points.size())}, "the agents");
  require_shape(bounds, {2, 3}, "the bounds");
  const std::vector<Vec3> corners = points_of(bounds, "the bounds");
  judge::ThinnedTracks tracks(count,
                              judge::tolerance_for_picture({corners[0], corners[1]}, agent_height));
  for (std::size_t i = 0; i < points.size(); ++i) {
    tracks.add(id_of<std::size_t>(agents.data()[i], count, "agent"), points[i]);
  }
  std::vector<Path> routes(count, Path{.status = PathStatus::ok});
  for (std::size_t agent = 0; agent < count; ++agent) routes[agent].points = tracks.of(agent);
  return routes;
}

Path find_path(const WorldHandle& world, py::handle start, py::handle goal, const py::dict& given) {
  const MeshPoint from = world.reader.place(start);
  const MeshPoint to = world.reader.place(goal);
  const PathOptions options = path_options(given);
  return without_gil([&] { return world.view.find_path(from, to, options); });
}

Path find_path_to_nearest(const WorldHandle& world, py::handle start, const Given<double>& goals,
                          const py::dict& given) {
  const MeshPoint from = world.reader.place(start);
  const std::vector<Vec3> to = world.reader.points(goals);
  const PathOptions options = path_options(given);
  return without_gil([&] { return world.view.find_path_to_nearest(from, to, options); });
}

std::unique_ptr<SearchHandle> begin_path(const WorldHandle& world, py::handle start,
                                         py::handle goal, const py::dict& given) {
  const MeshPoint from = world.reader.place(start);
  const MeshPoint to = world.reader.place(goal);
  const PathOptions options = path_options(given);
  return without_gil(
      [&] { return std::make_unique<SearchHandle>(world.view.begin_path(from, to, options)); });
}

py::tuple check_path(const WorldHandle& world, const Path& path, const py::dict& given) {
  CheckOptions options;
  Keywords(given).take_bans(options).take("first_point", options.first_point).finish();
  const PathCheck check = without_gil([&] { return world.view.check_path(path, options); });
  return py::make_tuple(check.holds, check.good_points, check.version);
}

}  // namespace

void bind_paths(py::module_& module) {
  py::class_<Path>(module, "Path")
      .def("status", [](const Path& self) { return to_string(self.status); })
      .def("points", [](const Path& self) { return array_of(self.points); })
      .def("trace", [](const Path& self) { return array_of(self.trace); })
      .def("polygons", &polygons_of)
      .def("links", &links_of)
      .def("ends", &ends_of)
      .def_readonly("length", &Path::length)
      .def_readonly("ground_length", &Path::ground_length)
      .def_readonly("cost", &Path::cost)
      .def_readonly("graph_cost", &Path::graph_cost)
      .def_readonly("expanded", &Path::expanded)
      .def_readonly("goal", &Path::goal)
      .def_readonly("version", &Path::version)
      .def_readonly("snapped", &Path::snapped)
      .def_readonly("warnings", &Path::warnings)
      .def(py::pickle(&state_of, &path_of));

  py::class_<SearchHandle>(module, "PathSearch")
      .def(
          "advance",
          [](SearchHandle& self, std::uint64_t nodes) {
            const std::scoped_lock lock(self.in_use);
            return self.search.advance(nodes);
          },
          WithoutGil())
      .def(
          "path",
          [](SearchHandle& self) -> Path {
            const std::scoped_lock lock(self.in_use);
            return self.search.path();
          },
          WithoutGil());

  module.def("find_path", &find_path);
  module.def("find_path_to_nearest", &find_path_to_nearest);
  module.def("begin_path", &begin_path);
  module.def("check_path", &check_path);
  module.def("routes_of", &routes_of);
}

}  // namespace navkiln::python
