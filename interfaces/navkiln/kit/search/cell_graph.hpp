#pragma once

#include <algorithm>
#include <navkiln/kit/search/cell_grid.hpp>
#include <navkiln/kit/search/expansion.hpp>
#include <navkiln/kit/search/node_table.hpp>
#include <numbers>

namespace navkiln::kit {

// The graph of one search on a `CellGrid`. Its nodes are the cells, the start and the goal, and the
// middle of each portal. The portals lead through what is too narrow to hold cells, so the graph
// joins all that the mesh joins.
class CellGraph {
 public:
  // A move to or from a portal costs `portal_factor` times its length. Infinity leaves them out.
  CellGraph(const CellGrid& grid, const SearchRequest& request, double portal_factor = 1)
      : grid_(grid),
        mesh_(grid.mesh()),
        request_(request),
        portal_factor_(portal_factor),
        first_portal_(grid.cells().size()),
        start_(first_portal_ + mesh_.corners.ids().size()),
        first_cell_(grid.nearest_in_view(request.from, request.costs)),
        last_cell_(grid.nearest_in_view(request.to, request.costs)) {}

  [[nodiscard]] NodeId start() const { return start_; }
  [[nodiscard]] NodeId goal() const { return start_ + 1; }
  [[nodiscard]] std::size_t size() const { return start_.value + 2; }

  // Where the start and the goal join the cells. Either may be none.
  [[nodiscard]] CellId first_cell() const { return first_cell_; }
  [[nodiscard]] CellId last_cell() const { return last_cell_; }

  // At any height.
  [[nodiscard]] MeshPoint point(NodeId node) const {
    if (node < first_portal_) return grid_.centre(CellId(node.value));
    if (node >= start_) return node == start_ ? request_.from : request_.to;
    return {middle_of(mesh_, portal_of(node)), mesh_.corners[portal_of(node)].neighbour};
  }

  // The cost of the straight line between two nodes. Infinity if there is no line of sight.
  [[nodiscard]] double straight_cost(NodeId from, NodeId to) const {
    return request_.queries.walk_straight(point(from), point(to), request_.costs, nullptr)
        .value_or(infinity);
  }

  // Calls `visit(next, cost)` for each move from a node. One into banned ground costs infinity.
  template <class Visit>
  void for_each_move(NodeId node, Visit visit) const {
    if (node < first_portal_) {
      move_on_cells(node, visit);
      if (portal_factor_ < infinity) leave_cells(node, visit);
      return;
    }
    if (node == start_ && first_cell_.valid()) {
      visit(NodeId(first_cell_.value), straight_cost(node, NodeId(first_cell_.value)));
      if (first_cell_ == last_cell_) visit(goal(), straight_cost(node, goal()));
    }
    if (node != goal() && portal_factor_ < infinity) move_off_cells(node, visit);
  }

  // `kit::may_expand` for a node.
  bool may_expand(NodeId node, Route& route) const {
    return kit::may_expand(request_, request_.trace ? on_surface(node).position : Vec3{}, route);
  }

  // Sets the route to the chain of parents from the goal, if a search has reached it.
  void write_route(const NodeTable& nodes, Route& route) const {
    if (nodes.cost(goal()) == infinity) return;
    Array<MeshPoint>& points = route.points;
    const auto repeats_last = [&](const MeshPoint& point) {
      return ground_distance(point.position, points.back().position) <= request_.queries.epsilon();
    };
    points.push_back(request_.to);
    for (NodeId node = nodes.parent(goal()); node != start_; node = nodes.parent(node)) {
      const MeshPoint bend = on_surface(node);
      if (!repeats_last(bend)) points.push_back(bend);
    }
    if (points.size() > 1 && repeats_last(request_.from)) points.pop_back();
    points.push_back(request_.from);
    std::reverse(points.begin(), points.end());
    route.graph_cost = nodes.cost(goal());
    route.found = true;
  }

 private:
  // A portal's node stands for having just crossed it.
  [[nodiscard]] CornerId portal_of(NodeId node) const {
    return CornerId(node.value - first_portal_.value);
  }

  [[nodiscard]] MeshPoint on_surface(NodeId node) const {
    MeshPoint place = point(node);
    place.position.y = request_.queries.height(place.polygon, place.position);
    return place;
  }

  template <class Visit>
  void move_on_cells(NodeId node, Visit& visit) const {
    const Table<CellId, GridCell>& cells = grid_.cells();
    const AreaCosts& costs = request_.costs;
    const GridCell& here = cells[CellId(node.value)];
    const auto take = [&](int move, CellId cell, double length) {
      const NodeId next(cell.value);
      const bool mixed = (here.mixed >> move & 1) != 0;
      visit(next,
            mixed ? straight_cost(node, next) : costs[here.area] * length * grid_.raster().cell());
    };
    for (const Side side : all_sides) {
      const CellId one = here.neighbours[side];
      if (!one.valid()) continue;
      take(side, one, 1);
      if ((here.moves >> (4 + side) & 1) == 0) continue;
      const CellId other = here.neighbours[next_side(side)];
      if (!costs.allows(cells[one].area) || !costs.allows(cells[other].area)) continue;
      take(4 + side, cells[one].neighbours[next_side(side)], std::numbers::sqrt2);
    }
    if (node.value == last_cell_.value) visit(goal(), straight_cost(node, goal()));
  }

  template <class Visit>
  void leave_cells(NodeId node, Visit& visit) const {
    const MeshPoint here = point(node);
    for (const CornerId edge : mesh_.polygons[here.polygon].corners) {
      if (grid_.anchor(edge).value == node.value) move_to(first_portal_ + edge.value, here, visit);
    }
    if (here.polygon == request_.to.polygon) move_to(goal(), here, visit);
  }

  // From the start or a portal.
  template <class Visit>
  void move_off_cells(NodeId node, Visit& visit) const {
    const MeshPoint here = point(node);
    const CornerId behind = node == start_ ? CornerId() : mesh_.corners[portal_of(node)].twin;
    for (const CornerId edge : mesh_.polygons[here.polygon].corners) {
      if (edge == behind || !mesh_.corners[edge].neighbour.valid()) continue;
      move_to(first_portal_ + edge.value, here, visit);
    }
    if (behind.valid() && grid_.anchor(behind).valid()) {
      move_to(NodeId(grid_.anchor(behind).value), here, visit);
    }
    if (here.polygon == request_.to.polygon) move_to(goal(), here, visit);
  }

  // Within `from`'s polygon, which is convex, so all of it is in view.
  template <class Visit>
  void move_to(NodeId next, const MeshPoint& from, Visit& visit) const {
    const MeshPoint to = point(next);
    if (!request_.costs.allows(mesh_.polygons[to.polygon].area)) return;
    const double rate = request_.costs[mesh_.polygons[from.polygon].area];
    visit(next, portal_factor_ * rate * ground_distance(from.position, to.position));
  }

  const CellGrid& grid_;
  const NavMesh& mesh_;
  const SearchRequest& request_;
  double portal_factor_;
  NodeId first_portal_;
  NodeId start_;
  CellId first_cell_;
  CellId last_cell_;
};

}  // namespace navkiln::kit
