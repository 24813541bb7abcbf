#include <algorithm>
#include <map>
#include <navkiln/stages/smoother.hpp>

#include <navkiln/kit/geometry/rings.hpp>
#include "smoother/funnel/funnel.hpp"

namespace navkiln {
namespace {

using funnel::Bend;

constexpr double rounding = 1e-9;  // costs that differ by this share are equal

// A taut path and its corridor, which is changed wherever a better one is in sight.
class Straightener {
 public:
  Straightener(const SmoothRequest& request, Memory* memory)
      : request_(request),
        mesh_(request.queries.mesh()),
        memory_(memory),
        corridor_(request.corridor, memory),
        rerouted_(memory),
        detour_(memory),
        shares_(memory),
        walked_(memory),
        path_(memory) {
    rerouted_.reserve(corridor_.size());
    detour_.reserve(corridor_.size());
    pull_taut();
  }

  [[nodiscard]] const Array<Bend>& path() const { return path_; }
  [[nodiscard]] double cost() const { return path_.back().cost; }

  // One pass along the path. Returns whether it became cheaper, so that another may gain more.
  bool improve() {
    rerouted_.clear();
    for (std::size_t from = 0; from + 1 < path_.size();) from = reroute_from(from);
    if (rerouted_ == corridor_) return false;
    const double old_cost = cost();
    corridor_.swap(rerouted_);
    pull_taut();
    if (cost() > old_cost * (1 + rounding)) {
      // A shortcut ran along the edge of cheap ground, and its corridor took the dear side.
      corridor_.swap(rerouted_);
      pull_taut();
      return false;
    }
    return cost() < old_cost * (1 - rounding);
  }

 private:
  using Line = std::tuple<PolygonId, PolygonId, double, double, double, double>;

  static Line line_between(const MeshPoint& a, const MeshPoint& b) {
    return {a.polygon, b.polygon, a.position.x, a.position.z, b.position.x, b.position.z};
  }

  [[nodiscard]] double rate_in(PolygonId polygon) const {
    return request_.costs[mesh_.polygons[polygon].area];
  }

  void pull_taut() {
    const auto& [queries, from, to, corridor, costs] = request_;
    path_ = funnel::pull_taut({queries, from, to, corridor_, costs}, memory_, &shares_);
  }

  // Adds the portals from one point to the next that is worth keeping, and returns that one.
  std::size_t reroute_from(std::size_t from) {
    const std::size_t last = path_.size() - 1;
    const auto twice_as_far = [&](std::size_t to) { return std::min(2 * to - from, last); };
    std::size_t to = from + 1;
    detour_.clear();
    const bool is_held = to == last || is_held_by_a_wall(to);
    while (!is_held && to < last && try_shortcut(from, twice_as_far(to))) to = twice_as_far(to);

    if (to > from + 1) {
      append(detour_);
    } else {
      append(std::span(corridor_).subspan(path_[from].crossed,
                                          path_[to].crossed - path_[from].crossed));
      if (!is_held && try_circle(path_[to])) append(detour_);
    }
    return to;
  }

  // Whether a wall from a bend's vertex reaches the line between the points before and after it.
  // That is the usual case, and far quicker to see than by walking the line.
  [[nodiscard]] bool is_held_by_a_wall(std::size_t index) const {
    const Bend& bend = path_[index];
    if (bend.side == Bend::Side::none) return false;
    const Vec3 before = path_[index - 1].point.position;
    const Vec3 after = path_[index + 1].point.position;
    const auto meets_one = [&](CornerId first, bool vertex_on_left) {
      CornerId edge = first;
      while (mesh_.corners[edge].neighbour.valid()) {
        edge = next_round_vertex(edge, vertex_on_left);
        if (edge == first) return false;
      }
      const Vec3 far = vertex_on_left ? mesh_.start(edge) : mesh_.end(edge);
      return same_ground(far, before) || same_ground(far, after) ||
             kit::segments_cross(bend.point.position, far, before, after);
    };
    const CornerId portal = corridor_[bend.crossed - 1];
    return meets_one(portal, bend.side == Bend::Side::left) ||
           meets_one(mesh_.corners[portal].twin, bend.side == Bend::Side::right);
  }

  // The other edge at one end of a portal, in the polygon behind it.
  [[nodiscard]] CornerId next_round_vertex(CornerId portal, bool vertex_on_left) const {
    const Corner& corner = mesh_.corners[portal];
    const IdRange<CornerId> ring = mesh_.polygons[corner.neighbour].corners;
    return vertex_on_left ? ring.before(corner.twin) : ring.after(corner.twin);
  }

  // Whether the straight way costs no more than the path. If so, it becomes the detour.
  bool try_shortcut(std::size_t from, std::size_t to) {
    const bool is_whole_way = from == 0 && to + 1 == path_.size();
    if (is_whole_way) return false;  // the smoother has tried that one
    const double to_beat = (path_[to].cost - path_[from].cost) * (1 + rounding);
    const Line line = line_between(path_[from].point, path_[to].point);
    if (const auto known = walked_.find(line); known != walked_.end() && known->second > to_beat)
      return false;

    const std::size_t old_size = detour_.size();
    const double cost =
        request_.queries.walk_straight(path_[from].point, path_[to].point, request_.costs, &detour_)
            .value_or(infinity);
    if (!request_.costs.uniform) walked_.emplace(line, cost);
    if (cost > to_beat) {
      detour_.resize(old_size);
      return false;
    }
    detour_.erase(detour_.begin(), detour_.begin() + old_size);
    return true;
  }

  // A bend at a vertex in open ground is held only by the corridor. Circling the vertex against the
  // bend unwinds it: the corridor then passes on the other side.
  bool try_circle(const Bend& bend) {
    if (bend.side == Bend::Side::none) return false;
    detour_.clear();
    const CornerId first = mesh_.corners[corridor_[bend.crossed - 1]].twin;
    CornerId portal = first;
    do {
      const Corner& corner = mesh_.corners[portal];
      if (!corner.neighbour.valid() || rate_in(corner.neighbour) != rate_in(bend.point.polygon)) {
        return false;
      }
      detour_.push_back(portal);
      portal = next_round_vertex(portal, bend.side == Bend::Side::right);
    } while (portal != first);
    return true;
  }

  // A step straight back cancels the step before, unless that was onto cheaper ground.
  void append(std::span<const CornerId> portals) {
    for (const CornerId portal : portals) {
      const Corner& corner = mesh_.corners[portal];
      if (!rerouted_.empty() && rerouted_.back() == corner.twin &&
          rate_in(mesh_.corners[corner.twin].neighbour) >= rate_in(corner.neighbour)) {
        rerouted_.pop_back();
      } else {
        rerouted_.push_back(portal);
      }
    }
  }

  const SmoothRequest& request_;
  const MeshView& mesh_;
  Memory* memory_;
  Corridor corridor_;
  Corridor rerouted_;
  Corridor detour_;
  funnel::Shares shares_;
  std::pmr::map<Line, double> walked_;  // where costs differ; infinity if the way is blocked
  Array<Bend> path_;
};

class Shortcut final : public Smoother {
 public:
  static PluginInfo describe() {
    return {
        .name = "shortcut",
        .summary = "The funnel's path, straightened by line of sight wherever that costs no more",
        .citation =
            "After Botea, Müller and Schaeffer, Near Optimal Hierarchical "
            "Path-Finding, 2004",
        .capabilities = {Capability::follows_tiles}};
  }

  Array<MeshPoint> smooth(const SmoothRequest& request, Context& context) const override {
    const auto& [queries, from, to, corridor, costs] = request;
    const double straight = queries.walk_straight(from, to, costs, nullptr).value_or(infinity);
    const auto straight_is_within = [&](double cost) { return straight <= cost * (1 + rounding); };
    if (straight_is_within(costs.cheapest * ground_distance(from.position, to.position))) {
      return {{from, to}, context.scratch()};
    }

    Straightener straightener(request, context.scratch());
    while (straightener.improve()) {
    }
    if (straight_is_within(straightener.cost())) return {{from, to}, context.scratch()};
    return funnel::points_of(straightener.path());
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Shortcut)
