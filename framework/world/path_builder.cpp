#include "path_builder.hpp"

#include <algorithm>

#include "ground_line.hpp"

namespace navkiln {
namespace {

bool leads(const MeshView& mesh, const Corridor& corridor, PolygonId from, PolygonId to) {
  for (const CornerId portal : corridor) {
    const IdRange<CornerId> edges = mesh.polygons[from].corners;
    if (portal < edges.first || portal >= edges.last) return false;
    from = mesh.corners[portal].neighbour;
    if (!from.valid()) return false;
  }
  return from == to;
}

// It works on the mesh as the planner sees it, and only the polygons listed are translated.
class PathBuilder {
 public:
  PathBuilder(const FoundRoute& found, Path& path)
      : found_(found),
        queries_(*found.plan.queries),
        mesh_(queries_.mesh()),
        costs_(found.request.costs),
        context_(found.query.workspace.context),
        path_(path) {}

  void build() {
    const Route& route = found_.route;
    const std::size_t whole = route.points.empty() ? route.corridor.size() : route.points.size();
    MeshPoint from = found_.request.from;
    std::size_t done = 0;
    for (const RouteLink& link : route.links) {
      if (link.after < done || link.after > whole || !may_take(link.passage)) {
        blame(planner(), "gave a link that is out of order, unknown or banned");
      }
      const Passage& passage = mesh_.passages[link.passage];
      add_leg(from, passage.from, done, link.after);
      add_link(passage);
      from = passage.to;
      done = link.after;
    }
    add_leg(from, found_.request.to, done, whole);
  }

 private:
  [[nodiscard]] const Loaded<Planner>& planner() const {
    return found_.plan.preparation->planner();
  }

  [[nodiscard]] bool may_take(PassageId id) const {
    return mesh_.passages.holds(id) && mesh_.passages[id].link != nullptr &&
           costs_.allows(mesh_.passages[id].area);
  }

  // The route's points or portals from `first` up to `last`.
  void add_leg(const MeshPoint& from, const MeshPoint& to, std::size_t first, std::size_t last) {
    const Route& route = found_.route;
    if (!route.points.empty()) {
      add_points(std::span(route.points).subspan(first, last - first), planner());
      return;
    }
    Corridor part(context_.scratch());
    if (!route.links.empty()) {
      part.assign(route.corridor.begin() + first, route.corridor.begin() + last);
    }
    const Corridor& corridor = route.links.empty() ? route.corridor : part;
    if (!leads(mesh_, corridor, from.polygon, to.polygon)) {
      blame(planner(), "gave a corridor that does not lead from the start to the goal");
    }
    context_.set_stage(Smoother::stage);
    const Loaded<Smoother>& smoother = found_.query.shared_state.smoother;
    const Array<MeshPoint> points = smoother.call([&](const Smoother& plugin) {
      return plugin.smooth({queries_, from, to, corridor, costs_}, context_);
    });
    add_points(points, smoother);
  }

  template <class StageType>
  void add_points(std::span<const MeshPoint> points, const Loaded<StageType>& maker) {
    const auto is_sound = [&](const MeshPoint& point) {
      return mesh_.polygons.holds(point.polygon) && !mesh_.is_gap(point.polygon) &&
             is_finite(point.position);
    };
    if (points.empty() || !std::all_of(points.begin(), points.end(), is_sound)) {
      blame(maker, "gave no points, or one that is in no polygon");
    }
    put(points.front().position);
    if (found_.options.polygons) add_polygon(points.front().polygon);
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (!add_stretch(points[i - 1], points[i])) blame(maker, "gave a path that leaves the mesh");
    }
  }

  bool add_stretch(const MeshPoint& from, const MeshPoint& to) {
    const double ground_length = ground_distance(from.position, to.position);
    const bool needs_portals = found_.options.polygons || found_.options.follow_ground;
    double rate = costs_.cheapest;
    Corridor crossed(context_.scratch());
    if (needs_portals || !costs_.uniform) {
      const std::optional<double> cost =
          queries_.walk_straight(from, to, costs_, needs_portals ? &crossed : nullptr);
      if (!cost) return false;
      if (!costs_.uniform && ground_length > 0) rate = *cost / ground_length;
    }
    if (found_.options.polygons) {
      for (const CornerId portal : crossed) add_polygon(mesh_.corners[portal].neighbour);
    }
    // A link that starts where the path stands needs no step to get there.
    if (!found_.route.links.empty() && from.position == to.position) return true;

    double length = 0;
    if (found_.options.follow_ground) {
      for (const Vec3 bend : slope_changes(queries_, from, to, crossed, context_.scratch())) {
        length += step_to(bend);
      }
    }
    length += step_to(to.position);
    path_.length += length;
    path_.ground_length += ground_length;
    path_.cost += rate * length;
    return true;
  }

  void add_link(const Passage& passage) {
    const Link& link = *passage.link;
    path_.links.push_back({link.name, link.area, path_.points.size() - 1, link.tags, link.user_id});
    path_.length += distance(passage.from.position, passage.to.position);
    path_.ground_length += ground_distance(passage.from.position, passage.to.position);
    path_.cost += costs_.of(passage);
    first_of_leg_ = path_.polygons.size();
  }

  // At a bend, the walk may step into a polygon that only touches the path, and straight back out.
  void add_polygon(PolygonId polygon) {
    const Query& query = found_.query;
    const auto rate_in = [&](PolygonId id) { return query.costs[query.view.polygons[id].area]; };
    const PolygonId next = found_.plan.from_planner({.polygon = polygon}).polygon;
    std::vector<PolygonId>& polygons = path_.polygons;
    const bool steps_back =
        polygons.size() > first_of_leg_ + 1 && polygons[polygons.size() - 2] == next;
    if (steps_back && rate_in(polygons.back()) >= rate_in(next)) {
      polygons.pop_back();
    } else {
      polygons.push_back(next);
    }
  }

  double step_to(Vec3 point) {
    const double length = distance(last_, point);
    put(point);
    return length;
  }

  void put(Vec3 point) {
    last_ = point;
    path_.points.push_back(found_.query.shared_state.frame.to_level(point));
  }

  const FoundRoute& found_;
  const MeshLookup& queries_;
  const MeshView& mesh_;
  const AreaCosts& costs_;
  StageContext& context_;
  Path& path_;
  Vec3 last_;
  std::size_t first_of_leg_ = 0;  // in the path's polygons
};

}  // namespace

void build_path(const FoundRoute& found, Path& path) {
  clear_way(path, PathStatus::unreachable);
  PathBuilder(found, path).build();
  path.graph_cost = found.route.graph_cost;
  path.status = PathStatus::ok;
}

void clear_way(Path& path, PathStatus status) {
  path.status = status;
  path.points.clear();
  path.links.clear();
  path.polygons.clear();
  path.length = path.ground_length = path.cost = path.graph_cost = 0;
  path.goal = 0;
}

}  // namespace navkiln
