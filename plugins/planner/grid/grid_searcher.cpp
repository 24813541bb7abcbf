#include "grid_searcher.hpp"

#include <algorithm>
#include <numbers>

#include "common/expansion.hpp"
#include "common/portals.hpp"

namespace navkiln {
namespace {

// A way must be better by more than rounding, or the many equal ways of a grid would all be tried.
constexpr double clearly_less = 1 - 1e-12;

// Moves between cells are at most √2 times as long as the straight line. Counting the legs off the
// cells dearer than that keeps a path on the cells where there are any, and the heuristic a bound.
constexpr double off_cell_factor = 2;

}  // namespace

GridSearcher::GridSearcher(const MeshQueries& queries, const Lattice& lattice, NodeTables& tables)
    : queries_(queries),
      mesh_(*queries.mesh().original),
      lattice_(lattice),
      first_portal_(lattice.samples().size()),
      tables_(tables) {}

void GridSearcher::search(const SearchRequest& request, Route& route, Context& /*context*/) {
  request_ = &request;
  nodes_ = tables_.borrow(first_portal_.value + mesh_.corners.size());
  first_cell_ = lattice_.nearest_in_view(request.from, request.costs);
  last_cell_ = lattice_.nearest_in_view(request.to, request.costs);
  target_ = lattice_.cells().unturned(last_cell_.valid() ? lattice_.centre(last_cell_).position
                                                         : request.to.position);
  if (first_cell_.valid() && last_cell_.valid()) run(false, route);
  if (!route.found && !route.over_budget) run(true, route);
  tables_.give_back(std::move(nodes_));
}

void GridSearcher::run(bool with_portals, Route& route) {
  begin();
  if (first_cell_.valid()) {
    reach(NodeId(first_cell_.value), {}, walk(request_->from, lattice_.centre(first_cell_)));
  }
  if (first_cell_.valid() && first_cell_ == last_cell_)
    arrive({}, walk(request_->from, request_->to));
  if (with_portals) move_off_cells({}, request_->from);

  while (!open_.empty() && open_.lowest_key() < best_cost_) {
    const NodeId id(open_.pop());
    Node& node = nodes_[id];
    if (node.stamp != open_stamp_) continue;
    node.stamp = open_stamp_ + 1;
    if (node.cost + least_to_go(id) >= best_cost_ * clearly_less) continue;
    if (!kit::may_expand(*request_, request_->trace ? on_surface(id).position : Vec3{}, route))
      return;
    if (id >= first_portal_) {
      move_off_cells(id, point_of(id));
      continue;
    }
    move_on_cells(SampleId(id.value));
    if (with_portals) leave_cells(SampleId(id.value));
  }
  if (best_cost_ < infinity) trace_back(route);
}

void GridSearcher::begin() {
  open_stamp_ = nodes_.new_stamp();
  open_.clear();
  best_cost_ = infinity;
}

void GridSearcher::move_on_cells(SampleId id) {
  const Table<SampleId, Sample>& samples = lattice_.samples();
  const AreaCosts& costs = request_->costs;
  const Sample& here = samples[id];
  const NodeId from(id.value);
  const auto take = [&](int move, SampleId next, double cells) {
    const bool mixed = (here.mixed >> move & 1) != 0;
    reach(NodeId(next.value), from,
          mixed ? walk(lattice_.centre(id), lattice_.centre(next))
                : costs[here.area] * cells * lattice_.cells().size());
  };
  for (const Side side : all_sides) {
    const SampleId one = here.neighbours[side];
    if (!one.valid()) continue;
    take(side, one, 1);
    if ((here.moves >> (4 + side) & 1) == 0) continue;
    const SampleId other = here.neighbours[next_side(side)];
    if (!costs.allows(samples[one].area) || !costs.allows(samples[other].area)) continue;
    take(4 + side, samples[one].neighbours[next_side(side)], std::numbers::sqrt2);
  }
  if (id == last_cell_) arrive(from, walk(lattice_.centre(id), request_->to));
}

void GridSearcher::leave_cells(SampleId id) {
  const MeshPoint here = lattice_.centre(id);
  const NodeId from(id.value);
  for (const CornerId edge : mesh_.polygons[here.polygon].corners) {
    if (lattice_.anchor(edge) != id) continue;
    reach(node_of(edge), from, off_cells(here, kit::middle_of(mesh_, edge)));
  }
  if (here.polygon == request_->to.polygon) arrive(from, off_cells(here, request_->to.position));
}

// From the start or a portal. A polygon is convex, so all of it is in view.
void GridSearcher::move_off_cells(NodeId from, const MeshPoint& point) {
  const CornerId behind = from.valid() ? mesh_.corners[portal_of(from)].twin : CornerId();
  for (const CornerId edge : mesh_.polygons[point.polygon].corners) {
    if (edge == behind || !mesh_.corners[edge].neighbour.valid()) continue;
    reach(node_of(edge), from, off_cells(point, kit::middle_of(mesh_, edge)));
  }
  if (const SampleId anchor = behind.valid() ? lattice_.anchor(behind) : SampleId();
      anchor.valid()) {
    reach(NodeId(anchor.value), from, off_cells(point, lattice_.centre(anchor).position));
  }
  if (point.polygon == request_->to.polygon) arrive(from, off_cells(point, request_->to.position));
}

// `cost` is that of the last leg.
void GridSearcher::reach(NodeId id, NodeId from, double cost) {
  if (from.valid()) cost += nodes_[from].cost;
  Node& node = nodes_[id];
  if (cost >= (node.stamp >= open_stamp_ ? node.cost * clearly_less : infinity)) return;
  if (id >= first_portal_ && !request_->costs.allows(mesh_.polygons[point_of(id).polygon].area)) {
    return;
  }
  node = {cost, from, open_stamp_};
  open_.push(cost + least_to_go(id), id.value);
}

void GridSearcher::arrive(NodeId from, double cost) {
  if (from.valid()) cost += nodes_[from].cost;
  if (cost >= best_cost_) return;
  best_cost_ = cost;
  last_node_ = from;
}

void GridSearcher::trace_back(Route& route) const {
  Array<MeshPoint>& points = route.points;
  const auto is_at = [&](const MeshPoint& a, const MeshPoint& b) {
    return ground_distance(a.position, b.position) <= queries_.epsilon();
  };
  points.push_back(request_->to);
  for (NodeId id = last_node_; id.valid(); id = nodes_[id].parent) {
    const MeshPoint point = on_surface(id);
    if (!is_at(point, points.back())) points.push_back(point);
  }
  if (points.size() > 1 && is_at(points.back(), request_->from)) points.pop_back();
  points.push_back(request_->from);
  std::reverse(points.begin(), points.end());
  route.graph_cost = best_cost_;
  route.found = true;
}

MeshPoint GridSearcher::point_of(NodeId id) const {
  if (id < first_portal_) return lattice_.centre(SampleId(id.value));
  return {kit::middle_of(mesh_, portal_of(id)), mesh_.corners[portal_of(id)].neighbour};
}

MeshPoint GridSearcher::on_surface(NodeId id) const {
  MeshPoint point = point_of(id);
  point.position.y = queries_.height(point.polygon, point.position);
  return point;
}

// The octile or Manhattan distance, at the cheapest cost.
double GridSearcher::least_to_go(NodeId id) const {
  const Vec3 offset = target_ - lattice_.cells().unturned(point_of(id).position);
  const double longer = std::max(std::abs(offset.x), std::abs(offset.z));
  const double shorter = std::min(std::abs(offset.x), std::abs(offset.z));
  const double share = lattice_.has_diagonals() ? std::numbers::sqrt2 - 1 : 1;
  return request_->costs.cheapest * (longer + share * shorter);
}

double GridSearcher::walk(const MeshPoint& from, const MeshPoint& to) const {
  return queries_.walk_straight(from, to, request_->costs, nullptr).value_or(infinity);
}

// The cost of a leg inside `from`'s polygon.
double GridSearcher::off_cells(const MeshPoint& from, Vec3 to) const {
  const double rate = request_->costs[mesh_.polygons[from.polygon].area];
  return off_cell_factor * rate * ground_distance(from.position, to);
}

}  // namespace navkiln
