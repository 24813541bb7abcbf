// Dijkstra's search on a visibility graph that is found as it goes. A flood over the unedited mesh
// brings in, nearest first, the corners of walls to turn at and the edges of allowed ground to
// leave by. A leg is checked only when it is the shortest left, and by then the flood has met all
// that could be in its way.

#include "way_out.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <set>

#include "arena.hpp"
#include "thread_own.hpp"

namespace navkiln::carving {
namespace {

// Each corner is paired with every other. A way out that needs more than these is not found.
constexpr std::size_t most_corners = 32;

// Of the agent's radius: how much nearer it may come to an obstacle that already touches it.
constexpr double squeeze = 0.25;

class WayOut {
 public:
  WayOut(const VersionState& state, Vec3 point, const MeshPoint& home, const SnapRules& rules,
         Memory* memory)
      : state_(state),
        view_(state.view()),
        ground_(state.ground()),
        home_(home),
        rules_(rules),
        point_(point),
        reach_(rules.snap.across + ground_.epsilon()),
        floods_(std::greater<>{}, Array<Flood>(memory)),
        legs_(std::greater<>{}, Array<Leg>(memory)),
        flooded_(memory),
        corners_(memory),
        exits_(memory),
        barriers_(memory),
        depths_(memory) {}

  std::optional<MeshPoint> find() {
    corners_.push_back({home_, 0});
    floods_.emplace(0, home_.polygon);
    while (!floods_.empty() || !legs_.empty()) {
      if (legs_.empty() || (!floods_.empty() && floods_.top().first <= legs_.top().length)) {
        const PolygonId polygon = floods_.top().second;
        floods_.pop();
        if (flooded_.insert(polygon).second) flood(polygon);
        continue;
      }
      const Leg leg = legs_.top();
      legs_.pop();
      if (leg.corner != 0 && corners_[leg.corner].walked < infinity) continue;
      const MeshPoint end = on_surface(leg.to);
      if (leg.corner == 0 && !is_within_snap(end.position)) continue;
      if (!is_clear(corners_[leg.from].point, end)) continue;
      if (leg.corner == 0) return end;
      turn_at(leg.corner, leg.length);
    }
    return std::nullopt;
  }

 private:
  using Flood = std::pair<double, PolygonId>;

  struct Corner {
    MeshPoint point;
    double walked = infinity;  // from home
  };

  // An edge of an allowed piece, beyond which is a wall, an obstacle or banned ground.
  struct Exit {
    CornerId edge;
    PolygonId piece;
  };

  struct Leg {
    double length = 0;  // of the whole walk
    std::size_t from = 0;
    std::size_t corner = 0;  // that it leads to; 0 if it leads out
    MeshPoint to;

    bool operator>(const Leg& other) const {
      return std::tie(length, from, corner, to.polygon) >
             std::tie(other.length, other.from, other.corner, other.to.polygon);
    }
  };

  [[nodiscard]] bool allows(PolygonId polygon) const {
    return polygon.valid() && rules_.costs.allows(view_.polygons[polygon].area);
  }
  [[nodiscard]] PolygonId origin(PolygonId polygon) const {
    return state_.lineages[polygon].origin;
  }
  [[nodiscard]] MeshPoint on_surface(MeshPoint point) const {
    point.position.y = ground_.height(origin(point.polygon), point.position);
    return point;
  }

  [[nodiscard]] Bounds within_reach() const {
    return state_.spot_at(home_.position).grown({reach_, 0, reach_});
  }

  [[nodiscard]] bool is_within_snap(Vec3 end) const {
    const double rise = end.y - point_.y;
    const double slack = ground_.epsilon();
    const double highest = std::max(point_.y, home_.position.y) + slack;
    return ground_distance(point_, end) <= reach_ && std::abs(rise) <= rules_.snap.height + slack &&
           (!rules_.downward || end.y <= highest);
  }

  void flood(PolygonId polygon) {
    note_barriers(polygon);
    const MeshView& mesh = ground_.mesh();
    for (const CornerId edge : mesh.polygons[polygon].corners) {
      const PolygonId neighbour = mesh.corners[edge].neighbour;
      const Vec3 nearest = nearest_on_segment(home_.position, mesh.start(edge), mesh.end(edge));
      const double gap = ground_distance(home_.position, nearest);
      if (gap > reach_) continue;
      if (neighbour.valid()) {
        floods_.emplace(gap, neighbour);
      } else if (corners_.size() <= most_corners &&
                 ground_distance(home_.position, mesh.start(edge)) <= reach_) {
        corners_.push_back({on_surface({mesh.start(edge), polygon})});
        for (std::size_t from = 0; from < corners_.size(); ++from) {
          offer(from, corners_.back().point, corners_.size() - 1);
        }
      }
    }
    state_.for_each_piece(polygon, within_reach(), [&](PolygonId piece) {
      if (allows(piece)) note_exits(piece);
    });
  }

  void note_exits(PolygonId piece) {
    for (const CornerId edge : view_.polygons[piece].corners) {
      if (allows(view_.corners[edge].neighbour)) continue;
      exits_.push_back({edge, piece});
      for (std::size_t from = 0; from < corners_.size(); ++from) offer(from, exits_.back());
    }
  }

  // A query that requires tags bans a mark's own area for lacking them, though the ground under
  // the mark may have them.
  [[nodiscard]] bool bars(const Shape& shape) const {
    if (shape.area == Area::blocked) return true;
    if (shape.sets_type && !rules_.requires_tags) return !rules_.costs.allows(shape.area);
    return std::ranges::any_of(state_.areas.tags(shape.area),
                               [&](const std::string& tag) { return rules_.avoid.contains(tag); });
  }

  void note_barriers(PolygonId polygon) {
    const Patch* patch = state_.patches.find(polygon.value);
    if (patch == nullptr) return;
    patch->root.for_each_leaf(within_reach(), [&](const Sector& leaf) {
      for (const Footprint& footprint : leaf.footprints) {
        const Shape& shape = *footprint.shape;
        if (!bars(shape) || !barriers_.insert(&shape).second) continue;
        double& depth = depths_[shape.volume];
        depth = std::max(depth, shape.depth_of(home_.position));
      }
    });
  }

  // A walker who is inside an obstacle's solid, or a mark, may cross all of it. One who is only
  // within the radius of a solid, as at a door that shuts, stays on that side.
  [[nodiscard]] double allowed_depth(const Shape& shape) const {
    const double rounding = 4 * Precision(ground_.epsilon()).step;
    const double depth = depths_.at(shape.volume);
    const double margin = shape.area == Area::blocked ? state_.mesh().agent.radius : 0;
    if (depth <= 0) return rounding;
    if (depth > margin) return infinity;
    return std::min(depth + squeeze * margin, margin) + rounding;
  }

  [[nodiscard]] bool is_clear(const MeshPoint& from, const MeshPoint& to) const {
    for (const Shape* shape : barriers_) {
      const double depth = allowed_depth(*shape);
      if (depth < infinity && shape->is_entered(from.position, to.position, depth)) return false;
    }
    // Of the banned ground, only the kinds at the walk's own ends are open.
    auto& open = thread_own<AreaCosts, struct OpenCosts>();
    open = rules_.costs;
    const MeshPoint end{to.position, origin(to.polygon)};
    for (const PolygonId polygon : {home_.polygon, end.polygon}) {
      open.of_area[static_cast<std::size_t>(ground_.mesh().polygons[polygon].area)] = 1;
    }
    return ground_.walk_straight(from, end, open, nullptr).has_value();
  }

  void turn_at(std::size_t corner, double walked) {
    corners_[corner].walked = walked;
    for (const Exit& exit : exits_) offer(corner, exit);
    for (std::size_t next = 1; next < corners_.size(); ++next) {
      if (corners_[next].walked == infinity) offer(corner, corners_[next].point, next);
    }
  }

  // Its ends may be in sight when its nearest point is not.
  void offer(std::size_t from, const Exit& exit) {
    if (corners_[from].walked == infinity) return;
    const Vec3 start = view_.start(exit.edge);
    const Vec3 end = view_.end(exit.edge);
    const Vec3 nearest = nearest_on_segment(corners_[from].point.position, start, end);
    offer(from, {nearest, exit.piece}, 0);
    if (nearest != start) offer(from, {start, exit.piece}, 0);
    if (nearest != end) offer(from, {end, exit.piece}, 0);
  }

  void offer(std::size_t from, const MeshPoint& to, std::size_t corner) {
    const auto& [start, walked] = corners_[from];
    const double length = walked + ground_distance(start.position, to.position);
    if (walked < infinity && length <= reach_) legs_.push({length, from, corner, to});
  }

  const VersionState& state_;
  const MeshView view_;
  const MeshLookup& ground_;
  const MeshPoint home_;
  const SnapRules& rules_;
  const Vec3 point_;
  const double reach_;
  std::priority_queue<Flood, Array<Flood>, std::greater<>> floods_;
  std::priority_queue<Leg, Array<Leg>, std::greater<>> legs_;
  std::pmr::set<PolygonId> flooded_;
  Array<Corner> corners_;  // home comes first
  Array<Exit> exits_;
  std::pmr::set<const Shape*> barriers_;
  std::pmr::map<std::uint64_t, double> depths_;  // of home, in each volume
};

}  // namespace

std::optional<MeshPoint> find_way_out(const VersionState& state, Vec3 point, const MeshPoint& home,
                                      const SnapRules& rules) {
  auto& memory = thread_own<Arena, struct OfWayOut>();
  memory.reset();
  return WayOut(state, point, home, rules, &memory).find();
}

}  // namespace navkiln::carving
