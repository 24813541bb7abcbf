// A line can be walked if the goal's polygon is reached through portals that the line touches, in
// order along it. Grazed corners, runs along edges and ends on vertices need no cases of their own:
// the line just touches several portals there. No portal leads through a pinch vertex or to another
// storey, so neither can the walk.

#include "straight_walk.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "thread_own.hpp"

namespace navkiln {
namespace {

// Distances from the line's start.
struct Interval {
  double first = infinity;
  double last = -infinity;
};

// A segment on the ground with a little width. It measures from its own start, so it is as precise
// far from the origin as near it.
class Line {
 public:
  Line(Vec3 from, Vec3 to, double half_width)
      : from_(from), length_(ground_distance(from, to)), half_width_(half_width) {
    if (length_ > 0) direction_ = (to - from) * (1 / length_);
  }

  [[nodiscard]] double length() const { return length_; }
  [[nodiscard]] double half_width() const { return half_width_; }
  [[nodiscard]] double along(Vec3 point) const { return ground_dot(point - from_, direction_); }
  [[nodiscard]] double aside(Vec3 point) const { return turn({}, direction_, point - from_); }

  // Whether an edge whose ends lie that far aside comes within the line's width.
  [[nodiscard]] bool reaches(double side_a, double side_b) const {
    return std::max(std::min(side_a, side_b), -std::max(side_a, side_b)) <= half_width_;
  }

  // Where an edge lies within the line's width. Empty if it does nowhere.
  [[nodiscard]] Interval touch(Vec3 a, Vec3 b) const {
    const double side_a = aside(a);
    const double side_b = aside(b);
    if (!reaches(side_a, side_b)) return {};
    const double along_a = along(a);
    const double along_b = along(b);
    const double slope = side_a == side_b ? 0 : (along_b - along_a) / (side_b - side_a);
    const double from_a = along_a + slope * (within_width(side_a) - side_a);
    const double from_b = along_b + slope * (within_width(side_b) - side_b);
    return {std::min(from_a, from_b), std::max(from_a, from_b)};
  }

 private:
  [[nodiscard]] double within_width(double side) const {
    return std::copysign(std::min(std::abs(side), half_width_), side);
  }

  Vec3 from_;
  Vec3 direction_{1, 0, 0};
  double length_;
  double half_width_;
};

struct Step {
  PolygonId polygon;
  CornerId portal;  // through which it was entered
  std::uint32_t previous = 0;
  double entry = 0;  // along the line
};

// One thread's working memory, for any mesh.
struct Trail {
  std::vector<Step> steps;
  std::vector<std::uint32_t> open;  // steps not yet taken: more than one only at a vertex or edge
  std::vector<std::uint32_t> last_walk;  // that took each polygon
  std::vector<CornerId> portals;         // of one polygon
  std::uint32_t walk = 0;

  void begin(std::size_t polygons) {
    steps.clear();
    open.clear();
    if (++walk == 0 || last_walk.size() < polygons) {
      last_walk.assign(polygons, 0);
      walk = 1;
    }
  }

  void add(const Step& step) {
    open.push_back(static_cast<std::uint32_t>(steps.size()));
    steps.push_back(step);
  }

  std::uint32_t take_earliest() {
    if (open.size() == 1) {
      const std::uint32_t only = open.back();
      open.pop_back();
      return only;
    }
    const auto earliest = std::min_element(
        open.begin(), open.end(), [&](auto a, auto b) { return steps[a].entry < steps[b].entry; });
    const std::uint32_t step = *earliest;
    open.erase(earliest);
    return step;
  }
};

class Walk {
 public:
  // Twice epsilon leaves room for ends that are themselves within epsilon of where they belong.
  Walk(const MeshView& mesh, double epsilon, const WalkRequest& request, Trail& trail)
      : mesh_(mesh),
        request_(request),
        line_(request.from.position, request.to.position, 2 * epsilon),
        trail_(trail) {}

  // The step that enters the goal's polygon.
  std::optional<std::uint32_t> reach_goal() {
    if (cost_of(request_.from.polygon) == infinity) return std::nullopt;
    trail_.begin(mesh_.polygons.size());
    trail_.add({.polygon = request_.from.polygon});
    while (!trail_.open.empty()) {
      const std::uint32_t step = trail_.take_earliest();
      const PolygonId polygon = trail_.steps[step].polygon;
      if (polygon == request_.to.polygon) return step;
      if (std::exchange(trail_.last_walk[polygon.value], trail_.walk) != trail_.walk) leave(step);
    }
    return std::nullopt;
  }

  [[nodiscard]] double cost_up_to(std::uint32_t last) const {
    if (request_.costs.uniform) {
      return line_.length() * cost_of(request_.from.polygon);
    }
    double cost = 0;
    double exit = line_.length();
    for (std::uint32_t index = last;; index = trail_.steps[index].previous) {
      const Step& step = trail_.steps[index];
      cost += cost_within(step.polygon, {step.entry, exit});
      exit = step.entry;
      if (index == 0) return cost;
    }
  }

  void append_portals(std::uint32_t last, Corridor& crossed) const {
    const std::size_t known = crossed.size();
    for (std::uint32_t step = last; step != 0; step = trail_.steps[step].previous) {
      crossed.push_back(trail_.steps[step].portal);
    }
    std::reverse(crossed.begin() + known, crossed.end());
  }

  // After a walk that had no goal's polygon to reach.
  [[nodiscard]] CastEnd farthest() const {
    double reach = 0;
    for (const Step& step : trail_.steps) {
      for (const CornerId edge : mesh_.polygons[step.polygon].corners) {
        reach = std::max(reach, line_.touch(mesh_.start(edge), mesh_.end(edge)).last);
      }
      if (reach >= line_.length() - line_.half_width()) {
        return {.point = {request_.to.position, step.polygon}};
      }
    }
    return wall_at(reach);
  }

 private:
  // Of the walls that meet there, the one that faces the line most squarely.
  [[nodiscard]] CastEnd wall_at(double reach) const {
    CastEnd end{.point = request_.from};
    std::pair best{-infinity, -infinity};
    for (const Step& step : trail_.steps) {
      for (const CornerId edge : mesh_.polygons[step.polygon].corners) {
        const PolygonId next = mesh_.corners[edge].neighbour;
        if (next.valid() && cost_of(next) < infinity) continue;
        const Vec3 a = mesh_.start(edge);
        const Vec3 b = mesh_.end(edge);
        const double rise = line_.aside(b) - line_.aside(a);
        const std::pair rank{std::min(line_.touch(a, b).last, reach - 4 * line_.half_width()),
                             rise / ground_distance(a, b)};
        if (rank <= best) continue;
        best = rank;
        const Vec3 hit = lerp(a, b, rise > 0 ? std::clamp(-line_.aside(a) / rise, 0.0, 1.0) : 1);
        end = {.point = line_.along(hit) > 0 ? MeshPoint{hit, step.polygon} : request_.from,
               .wall = edge};
      }
    }
    return end;
  }

  [[nodiscard]] double cost_of(PolygonId polygon) const {
    return request_.costs[mesh_.polygons[polygon].area];
  }

  // Never turning back keeps the walk off a flight of stairs that doubles back beside the line.
  void leave(std::uint32_t index) {
    const Step step = trail_.steps[index];
    const PolygonId behind = trail_.steps[step.previous].polygon;
    for (const CornerId edge : touched_portals(step.polygon, behind)) {
      const PolygonId next = mesh_.corners[edge].neighbour;
      const Interval touch = line_.touch(mesh_.start(edge), mesh_.end(edge));
      const bool ahead = touch.last >= step.entry - line_.half_width() &&
                         touch.first <= line_.length() + line_.half_width();
      if (!ahead || cost_of(next) == infinity) continue;
      trail_.add({next, edge, index, std::clamp(touch.first, step.entry, line_.length())});
    }
  }

  // They are picked without a branch for each edge, which avoids branch mispredictions.
  std::span<const CornerId> touched_portals(PolygonId polygon, PolygonId behind) {
    const IdRange<CornerId> edges = mesh_.polygons[polygon].corners;
    if (trail_.portals.size() < edges.size()) trail_.portals.resize(edges.size());
    std::size_t count = 0;
    double before = line_.aside(mesh_.start(edges.first));
    for (const CornerId edge : edges) {
      const PolygonId next = mesh_.corners[edge].neighbour;
      const double after = line_.aside(mesh_.end(edge));
      trail_.portals[count] = edge;
      count += int{next.valid()} & int{next != behind} & int{line_.reaches(before, after)};
      before = after;
    }
    return {trail_.portals.data(), count};
  }

  [[nodiscard]] double cost_within(PolygonId polygon, Interval part) const {
    const double rate = cost_of(polygon);
    double cost = rate * (part.last - part.first);
    for (const CornerId edge : mesh_.polygons[polygon].corners) {
      const PolygonId beside = mesh_.corners[edge].neighbour;
      if (!beside.valid() || cost_of(beside) >= rate) continue;
      const Interval touch = line_.touch(mesh_.start(edge), mesh_.end(edge));
      const double shared = std::min(touch.last, part.last) - std::max(touch.first, part.first);
      if (shared > 0) cost -= shared * (rate - cost_of(beside));
    }
    return cost;
  }

  const MeshView& mesh_;
  const WalkRequest& request_;
  Line line_;
  Trail& trail_;
};

}  // namespace

std::optional<double> walk_line(const MeshView& mesh, double epsilon, const WalkRequest& request,
                                Corridor* crossed) {
  Walk walk(mesh, epsilon, request, thread_own<Trail>());
  const std::optional<std::uint32_t> last = walk.reach_goal();
  if (!last) return std::nullopt;
  if (crossed != nullptr) walk.append_portals(*last, *crossed);
  return walk.cost_up_to(*last);
}

CastEnd cast_line(const MeshView& mesh, double epsilon, const WalkRequest& request) {
  if (!request.costs.allows(mesh.polygons[request.from.polygon].area)) return {request.from};
  Walk walk(mesh, epsilon, request, thread_own<Trail>());
  walk.reach_goal();
  return walk.farthest();
}

}  // namespace navkiln
