// As in the planner `dijkstra`, the search is a breadth-first visit with a queue of our own.
// Boost's ready-made form would allocate a heap and a table of all doors for each query.

#include "door_search.hpp"

#include <algorithm>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/detail/d_ary_heap.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/transform_iterator.hpp>
#include <boost/property_map/function_property_map.hpp>

#include <navkiln/kit/search/expansion.hpp>

namespace navkiln::decomposition {
namespace {

using Node = std::uint32_t;
using Step = std::pair<Node, Node>;

// The cells as Boost.Graph sees them. A node is a door or the start, and leads to each door of the
// cell that it enters. Nothing is stored, so there is nothing to rebuild when a cell changes.
struct DoorGraph {
  struct StepFrom {
    Node from = 0;
    Step operator()(Node to) const { return {from, to}; }
  };

  // NOLINTBEGIN(readability-identifier-naming): Boost.Graph looks these names up
  using vertex_descriptor = Node;
  using edge_descriptor = Step;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::disallow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;
  using out_edge_iterator = boost::transform_iterator<StepFrom, boost::counting_iterator<Node>>;
  using degree_size_type = std::size_t;
  // NOLINTEND(readability-identifier-naming)

  const EditedMap& map;
  Node start = 0;
  Vec3 start_position;
  CellId start_cell;

  [[nodiscard]] CellId cell(Node node) const {
    return node == start ? start_cell : map.cell_behind(DoorId(node));
  }
  [[nodiscard]] Vec3 position(Node node) const {
    return node == start ? start_position : map.middle_of(DoorId(node)).position;
  }

  [[maybe_unused]] friend Node source(Step step, const DoorGraph& /*graph*/) { return step.first; }
  friend Node target(Step step, const DoorGraph& /*graph*/) { return step.second; }
  friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(Node node,
                                                                   const DoorGraph& graph) {
    const IdRange<DoorId> doors = graph.map.doors_of(graph.cell(node));
    return {out_edge_iterator(doors.first.value, {node}),
            out_edge_iterator(doors.last.value, {node})};
  }
  [[maybe_unused]] friend std::size_t out_degree(Node node, const DoorGraph& graph) {
    return graph.map.doors_of(graph.cell(node)).size();
  }
};

// What the search knows of a node.
struct Visit {
  double distance = infinity;
  Node previous = 0;
  boost::default_color_type colour = boost::white_color;
  std::size_t place = 0;  // in the heap
};

template <auto Member>
struct FieldOf {
  std::vector<Visit>* visits;
  auto& operator()(Node node) const { return (*visits)[node].*Member; }
};

template <auto Member>
using FieldMap = boost::function_property_map<FieldOf<Member>, Node>;

}  // namespace

// The doors that are reached. As a queue, it gives the open ones that could still lead to a shorter
// way, nearest first.
class DoorSearch::Frontier {
 public:
  // The shortest way so far ends with a straight walk from `last`.
  struct Best {
    double length = infinity;
    Node last = 0;
  };

  // `graph`, `request` and `route` must outlive the search.
  void begin(const DoorGraph& graph, const SearchRequest& request, Route& route) {
    while (!heap_.empty()) heap_.pop();
    for (const Node node : reached_) visits_[node] = {};
    reached_.clear();
    if (visits_.size() <= graph.start) visits_.resize(graph.start + 1);
    visits_[graph.start].distance = 0;
    graph_ = &graph;
    request_ = &request;
    route_ = &route;
    goal_cell_ = graph.map.cell_of(request.to);
    best_ = {.last = graph.start};
  }

  // The visit asks this once before each node that it expands.
  [[nodiscard]] bool empty() const {
    return heap_.empty() || visits_[top()].distance >= best_.length ||
           !kit::may_expand(*request_, graph_->position(top()), *route_);
  }
  [[nodiscard]] const Node& top() const { return heap_.top(); }
  void push(Node node) {
    reached_.push_back(node);
    heap_.push(node);
  }
  void pop() {
    if (graph_->cell(top()) == goal_cell_) try_to_arrive(top());
    heap_.pop();
  }

  void relax(Step step) {
    const auto [from, to] = step;
    const double distance =
        visits_[from].distance + ground_distance(graph_->position(from), graph_->position(to));
    Visit& visit = visits_[to];
    if (distance >= visit.distance) return;
    visit.distance = distance;
    visit.previous = from;
    if (visit.colour == boost::gray_color) heap_.update(to);
  }

  [[nodiscard]] FieldMap<&Visit::colour> colours() { return {FieldOf<&Visit::colour>{&visits_}}; }
  [[nodiscard]] Node before(Node node) const { return visits_[node].previous; }
  [[nodiscard]] Best best() const { return best_; }

 private:
  void try_to_arrive(Node node) {
    const double length =
        visits_[node].distance + ground_distance(graph_->position(node), request_->to.position);
    if (length < best_.length) best_ = {length, node};
  }

  std::vector<Visit> visits_;  // of each door, and then of the start
  std::vector<Node> reached_;
  boost::d_ary_heap_indirect<Node, 4, FieldMap<&Visit::place>, FieldMap<&Visit::distance>,
                             std::less<>>
      heap_{FieldOf<&Visit::distance>{&visits_}, FieldOf<&Visit::place>{&visits_}};
  const DoorGraph* graph_ = nullptr;
  const SearchRequest* request_ = nullptr;
  Route* route_ = nullptr;
  CellId goal_cell_;
  Best best_;
};

DoorSearch::DoorSearch() : frontier_(std::make_unique<Frontier>()) {}
DoorSearch::~DoorSearch() = default;

const DoorSearch::Way& DoorSearch::find(const EditedMap& map, const SearchRequest& request,
                                        Route& route) {
  struct Relaxer : boost::default_bfs_visitor {
    Frontier& frontier;
    void examine_edge(Step step, const DoorGraph& /*graph*/) const { frontier.relax(step); }
  };
  Frontier& frontier = *frontier_;
  const MeshPoint& from = request.from;
  const DoorGraph graph{map, map.next_door().value, from.position, map.cell_of(from)};
  frontier.begin(graph, request, route);
  boost::breadth_first_visit(graph, graph.start, frontier, Relaxer{.frontier = frontier},
                             frontier.colours());

  way_.length = frontier.best().length;
  way_.doors.clear();
  for (Node node = frontier.best().last; node != graph.start; node = frontier.before(node)) {
    way_.doors.emplace_back(node);
  }
  std::reverse(way_.doors.begin(), way_.doors.end());
  return way_;
}

}  // namespace navkiln::decomposition
