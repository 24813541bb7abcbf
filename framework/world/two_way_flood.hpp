#pragma once

#include <navkiln/kit/search/open_list.hpp>
#include <optional>
#include <utility>

#include "visited_set.hpp"

namespace navkiln {

// Tells whether some starts lead to a target, in a directed graph. It floods forward from the
// starts and back from the target, with equal work, until the two meet or either runs dry. So its
// work follows the smaller side. What it has learnt serves the next target too.
//
// A `Graph` has `for_each_next(node, way, visit)`, `degree(node, way)` and `rank(node, way)`: nodes
// of low rank are flooded first.
class TwoWayFlood {
 public:
  using Node = std::uint32_t;
  enum class Way : std::uint8_t { forward, back };

  // For nodes below `limit`.
  void begin(std::size_t limit) {
    limit_ = limit;
    reached_.begin(limit);
    cut_off_.begin(limit);
    forward_.clear();
    forward_.work = back_.work = 0;
    target_.reset();
  }

  void add_start(Node node) {
    if (reached_.add(node)) forward_.open.push(0, node);
  }

  // Nothing if that takes more steps. Another call for the same target goes on from there.
  template <class Graph>
  std::optional<bool> leads_to(Node target, const Graph& graph, std::uint64_t steps = UINT64_MAX) {
    if (reached_.has(target)) return true;
    if (cut_off_.has(target) || forward_.is_dry()) return false;
    if (target_ != target) aim_at(target);
    for (; steps > 0 && !have_met_ && !forward_.is_dry() && !back_.is_dry(); --steps) step(graph);

    if (have_met_) {
      if (reached_.add(target)) forward_.open.push(graph.rank(target, Way::forward), target);
      return true;
    }
    if (!forward_.is_dry() && !back_.is_dry()) return std::nullopt;
    for (const Node node : behind_target_) cut_off_.add(node);
    return false;
  }

 private:
  struct Side {
    kit::OpenList open;
    std::optional<Node> front;  // taken from `open`
    std::size_t work = 0;

    [[nodiscard]] bool is_dry() const { return !front && open.empty(); }
    Node next() {
      if (!front) front = open.pop();
      return *front;
    }
    void clear() {
      open.clear();
      front.reset();
    }
  };

  void aim_at(Node target) {
    target_ = target;
    have_met_ = false;
    leads_to_target_.begin(limit_);
    leads_to_target_.add(target);
    behind_target_.assign(1, target);
    back_.clear();
    back_.front = target;
  }

  template <class Graph>
  void step(const Graph& graph) {
    const Node ahead = forward_.next();
    const Node behind = back_.next();
    const std::size_t forward_work = forward_.work + 1 + graph.degree(ahead, Way::forward);
    const std::size_t back_work = back_.work + 1 + graph.degree(behind, Way::back);
    if (forward_work < back_work) {
      forward_.work = forward_work;
      forward_.front.reset();
      graph.for_each_next(ahead, Way::forward, [&](Node next) {
        have_met_ = have_met_ || leads_to_target_.has(next);
        if (reached_.add(next)) forward_.open.push(graph.rank(next, Way::forward), next);
      });
    } else {
      back_.work = back_work;
      back_.front.reset();
      graph.for_each_next(behind, Way::back, [&](Node next) {
        have_met_ = have_met_ || reached_.has(next);
        if (cut_off_.has(next) || !leads_to_target_.add(next)) return;
        behind_target_.push_back(next);
        back_.open.push(graph.rank(next, Way::back), next);
      });
    }
  }

  std::size_t limit_ = 0;
  Side forward_;
  Side back_;
  VisitedSet reached_;
  VisitedSet cut_off_;
  VisitedSet leads_to_target_;
  std::vector<Node> behind_target_;  // the same, as a list
  std::optional<Node> target_;
  bool have_met_ = false;
};

}  // namespace navkiln
