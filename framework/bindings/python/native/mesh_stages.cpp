#include <navkiln/stages/avoidance.hpp>
#include <navkiln/stages/pass.hpp>
#include <navkiln/stages/planner.hpp>

#include "scripts.hpp"
#include "worlds.hpp"

namespace navkiln::python {
namespace {

Link link_of(py::handle link) {
  return {.name = link.attr("name").cast<std::string>(),
          .from = PointReader().point(link.attr("start")),
          .to = PointReader().point(link.attr("end")),
          .both_ways = link.attr("both_ways").cast<bool>(),
          .area = link.attr("area").cast<std::string>(),
          .cost = link.attr("cost").cast<std::optional<double>>(),
          .tags = py::set(link.attr("tags")).cast<Tags>(),
          .blockable = link.attr("blockable").cast<std::optional<bool>>(),
          .user_id = link.attr("user_id").cast<std::optional<std::uint32_t>>()};
}

MeshChanges changes_of(const py::object& given, const NavMesh& mesh) {
  const auto polygon = [&](py::handle number) {
    return id_of<PolygonId>(number.cast<std::int64_t>(), mesh.polygons.size(), "polygon");
  };
  MeshChanges changes{.area_types = given.attr("area_types").cast<std::vector<std::string>>()};
  for (const py::handle number : given.attr("dropped")) changes.dropped.push_back(polygon(number));
  for (const auto& [number, area] : py::dict(given.attr("areas"))) {
    changes.areas[polygon(number)] = area.cast<std::string>();
  }
  for (const auto& [name, column] : py::dict(given.attr("attributes"))) {
    const Given<double> values(py::reinterpret_borrow<py::object>(column));
    require_shape(values, {static_cast<py::ssize_t>(mesh.polygons.size())}, "an attribute");
    auto& attribute = changes.attributes[name.cast<std::string>()];
    for (const PolygonId id : mesh.polygons.ids()) attribute[id] = values.data()[id.value];
  }
  for (const py::handle link : given.attr("links")) changes.links.push_back(link_of(link));
  return changes;
}

class ScriptPass final : public Pass {
 public:
  explicit ScriptPass(Adapter adapter) : adapter_(std::move(adapter)) {}

  MeshChanges run(const PassRequest& request, Context& context) const override {
    const Scene& scene = request.scene;
    std::vector<Vec3> corners;
    for (const SceneTriangle& triangle : scene.triangles) {
      for (const VertexId id : triangle.vertices) corners.push_back(scene.vertices[id]);
    }
    return adapter_.call(
        {&context, &request.queries}, [&](const py::object& adapter, py::handle loan) {
          return changes_of(
              adapter(loan, arrays_of(request.mesh, {}), array_of(corners), up_of(request.frame),
                      std::pair(request.snap.across, request.snap.height)),
              request.mesh);
        });
  }

 private:
  Adapter adapter_;
};

void read_route(const py::object& given, const MeshView& mesh, Route& route) {
  if (given.is_none()) return;
  route.over_budget = given.attr("over_budget").cast<bool>();
  route.found = given.attr("found").cast<bool>() && !route.over_budget;
  route.graph_cost = given.attr("graph_cost").cast<double>();
  route.expanded = given.attr("expanded").cast<std::uint64_t>();
  for (const py::handle portal : given.attr("corridor")) {
    route.corridor.push_back(
        id_of<CornerId>(portal.cast<std::int64_t>(), mesh.corners.size(), "corner"));
  }
  for (const py::handle point : given.attr("points"))
    route.points.push_back(PointReader().place(point));
  for (const py::handle link : given.attr("links")) {
    const auto [after, passage] = link.cast<std::pair<std::uint32_t, std::int64_t>>();
    route.links.push_back({after, id_of<PassageId>(passage, mesh.passages.size(), "passage")});
  }
  const Given<double> trace(given.attr("trace"));
  for (const Vec3 node : points_of(trace, "the trace")) route.trace.push_back(node);
}

// `search` is the function that the adapter has prepared for one mesh.
class ScriptSearcher final : public Searcher {
 public:
  explicit ScriptSearcher(Adapter search) : search_(std::move(search)) {}

  void search(const SearchRequest& request, Route& route, Context& context) override {
    const Loan lent{&context, &request.queries, &request.costs};
    search_.call(lent, [&](const py::object& search, py::handle loan) {
      read_route(search(loan, tuple_of(request.from), tuple_of(request.to),
                        column_of<double>(request.costs.of_area, std::identity()), request.budget,
                        request.trace),
                 request.queries.mesh(), route);
    });
  }

 private:
  Adapter search_;
};

class PreparedScript final : public PreparedPlanner {
 public:
  explicit PreparedScript(Adapter search) : search_(std::move(search)) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<ScriptSearcher>(search_);
  }

 private:
  Adapter search_;
};

class ScriptPlanner final : public Planner {
 public:
  explicit ScriptPlanner(Adapter adapter) : adapter_(std::move(adapter)) {}

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& context) const override {
    const MeshView& view = request.queries.mesh();
    return adapter_.call({&context}, [&](const py::object& adapter, py::handle loan) {
      py::list passages;
      for (const PassageId id : view.passages.ids()) {
        const auto& [from, to, length, area, link] = view.passages[id];
        if (link == nullptr) continue;
        passages.append(
            py::make_tuple(id.value, tuple_of(from), tuple_of(to), length, static_cast<int>(area)));
      }
      return std::make_unique<PreparedScript>(
          adapter_.for_part(adapter(loan, arrays_of(request.mesh, {}), passages)));
    });
  }

 private:
  Adapter adapter_;
};

template <class Items, class Item>
py::array vectors_of(const Items& items, kit::Vec2 Item::* member) {
  return rows_of(items,
                 [&](const Item& item) { return std::array{(item.*member).x, (item.*member).z}; });
}

// The items of all agents in one list, and the agent of each.
template <class Item>
std::pair<std::vector<Item>, py::array> gathered(std::span<const AvoidingAgent> agents,
                                                 std::span<const Item> AvoidingAgent::* member) {
  std::vector<Item> items;
  std::vector<std::size_t> owners;
  for (std::size_t agent = 0; agent < agents.size(); ++agent) {
    std::ranges::copy(agents[agent].*member, std::back_inserter(items));
    owners.resize(items.size(), agent);
  }
  return {items, column_of<std::int32_t>(owners, std::identity())};
}

py::dict arrays_of(const AvoidRequest& request) {
  const std::span<const AvoidingAgent> agents = request.agents;
  const auto [others, with_others] = gathered(agents, &AvoidingAgent::neighbours);
  const auto [walls, with_walls] = gathered(agents, &AvoidingAgent::walls);
  return py::dict(
      "seconds"_a = request.seconds, "velocity"_a = vectors_of(agents, &AvoidingAgent::velocity),
      "preferred"_a = vectors_of(agents, &AvoidingAgent::preferred),
      "radius"_a = column_of<double>(agents, &AvoidingAgent::radius),
      "speed"_a = column_of<double>(agents, &AvoidingAgent::speed),
      "neighbours"_a = py::make_tuple(with_others, vectors_of(others, &Neighbour::offset),
                                      vectors_of(others, &Neighbour::velocity),
                                      column_of<double>(others, &Neighbour::radius),
                                      column_of<double>(others, &Neighbour::share)),
      "walls"_a = py::make_tuple(with_walls, vectors_of(walls, &Wall::from),
                                 vectors_of(walls, &Wall::to), vectors_of(walls, &Wall::nearest)));
}

class ScriptAvoidance final : public Avoidance {
 public:
  explicit ScriptAvoidance(Adapter adapter)
      : adapter_(std::move(adapter)), awareness_(adapter_.use([](const py::object& made) {
          const auto [neighbours, neighbour_seconds, wall_seconds] =
              made.attr("awareness")().cast<std::tuple<std::uint32_t, double, double>>();
          return Awareness{neighbours, neighbour_seconds, wall_seconds};
        })) {}

  [[nodiscard]] Awareness awareness() const override { return awareness_; }

  void avoid(const AvoidRequest& request, std::span<kit::Vec2> velocities,
             Context& context) const override {
    if (request.agents.empty()) return;
    adapter_.call({&context}, [&](const py::object& adapter, py::handle loan) {
      const Given<double> chosen(adapter(loan, arrays_of(request)));
      require_shape(chosen, {static_cast<py::ssize_t>(velocities.size()), 2}, "the result");
      for (std::size_t i = 0; i < velocities.size(); ++i) {
        velocities[i] = {chosen.data()[2 * i], chosen.data()[2 * i + 1]};
      }
    });
  }

 private:
  Adapter adapter_;
  Awareness awareness_;
};

}  // namespace

std::unique_ptr<Stage> make_mesh_stage(std::string_view stage, const Adapter& adapter) {
  if (stage == Pass::stage) return std::make_unique<ScriptPass>(adapter);
  if (stage == Planner::stage) return std::make_unique<ScriptPlanner>(adapter);
  if (stage == Avoidance::stage) return std::make_unique<ScriptAvoidance>(adapter);
  return nullptr;
}

}  // namespace navkiln::python
