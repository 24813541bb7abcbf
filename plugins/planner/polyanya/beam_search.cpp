#include "beam_search.hpp"

#include <algorithm>

#include <navkiln/kit/search/expansion.hpp>

namespace navkiln::polyanya {
namespace {

using kit::on_ground;
using kit::Vec2;

// A search of fewer expansions is over before landmarks could repay the look from its goal.
constexpr std::uint64_t short_search = 8;

// The part of a portal that a beam passes, seen from its root.
struct Interval {
  Vec2 start;  // of the portal
  Vec2 span;
  double right = 0;  // as shares of the span
  double left = 0;

  Interval(const MeshView& mesh, const Beam& beam, Vec2 root)
      : start(on_ground(mesh.start(beam.portal)) - root),
        span(on_ground(mesh.end(beam.portal)) - root - start),
        right(share_of(beam.cone.right)),
        left(share_of(beam.cone.left)) {}

  [[nodiscard]] Vec2 at(double share) const { return start + span * share; }

  // Where a ray from the root meets the portal, or else its nearer end.
  [[nodiscard]] double share_of(Vec2 ray) const {
    const double share = cross(start, ray) / cross(ray, span);
    const double not_before = share > 0 ? share : 0;
    return not_before < 1 ? not_before : 1;
  }
};

}  // namespace

void BeamSearch::search(const SearchRequest& request, Route& route, Context& /*context*/) {
  begin(request);
  sight().look_from(request.from.polygon);
  drop_dead_ends();
  queue_beams();
  while (!open_.empty() && open_.lowest_key() < shortest_) {
    const Node node = nodes_[open_.pop()];
    const Root& root = roots_[node.root];
    if (root.corner.valid() && records_[root.corner].length < root.length) continue;
    if (!kit::may_expand(request, request.trace ? position_of(node) : Vec3{}, route)) return;
    if (route.expanded == short_search) consult_landmarks();
    stand_at(node.root);
    if (node.beam.portal.valid()) {
      follow(node.beam);
    } else {
      const Pivot pivot = *pivot_at(root.polygon, root.corner);
      sight().look_into_shadow(pivot, root.heading);
      drop_dead_ends();
    }
    queue_beams();
  }
  if (last_root_.valid()) trace_back(route);
}

void BeamSearch::begin(const SearchRequest& request) {
  request_ = &request;
  mesh_ = &request.queries.mesh();
  is_edited_ = !request.queries.replaced().empty();
  epsilon_ = request.queries.epsilon();
  goal_rank_ = precomputed_.dead_ends.rank_of(request.queries.origin(request.to.polygon));
  goal_distances_.reset();
  shortest_ = infinity;
  last_root_ = {};
  if (++search_ == 0) {
    records_.clear();
    search_ = 1;
  }
  if (records_.size() < mesh_->corners.size()) records_.resize(mesh_->corners.size());
  roots_.clear();
  nodes_.clear();
  memory_.beams.clear();
  open_.clear();
  stand_at(
      roots_.add({.place = on_ground(request.from.position), .polygon = request.from.polygon}));
}

void BeamSearch::consult_landmarks() {
  if (!precomputed_.landmarks) return;
  const MeshPoint goal{request_->to.position, request_->queries.origin(request_->to.polygon)};
  goal_distances_ = precomputed_.landmarks->distances_of(goal, memory_);
}

// A beam that does not fork needs no place in the open list.
void BeamSearch::follow(Beam beam) {
  while (true) {
    sight().pass_through(beam);
    drop_dead_ends();
    if (memory_.beams.size() != 1) return;
    beam = memory_.beams.back();
    memory_.beams.clear();
  }
}

inline void BeamSearch::drop_dead_ends() {
  std::erase_if(memory_.beams, [&](const Beam& beam) {
    return precomputed_.dead_ends.misleads(beam.portal, goal_rank_);
  });
}

void BeamSearch::queue_beams() {
  for (const Beam& beam : memory_.beams) queue(behind_ + length_through(beam), {beam, root_});
  memory_.beams.clear();
}

void BeamSearch::trace_back(Route& route) const {
  extend_path(route.points, request_->to);
  for (RootId id = last_root_; roots_[id].parent.valid(); id = roots_[id].parent) {
    extend_path(route.points, {mesh_->start(roots_[id].corner), roots_[id].polygon});
  }
  extend_path(route.points, request_->from);
  std::reverse(route.points.begin(), route.points.end());
  route.graph_cost = shortest_;
  route.found = true;
}

// A way that cannot turn at the pivot is recorded too: it rules out the longer ones that can.
inline void BeamSearch::see(const Sighting& sighting) {
  const Pivot* pivot = pivot_at(sighting.polygon, sighting.corner);
  if (pivot == nullptr) return;
  const double leg = norm(sighting.offset);
  if (leg <= epsilon_) return;
  const double length = behind_ + leg;
  Record& record = records_[pivot->corner];
  if (record.search == search_ && !(length < record.length * clearly_less)) return;
  record = {length, search_};
  if (!pivot->is_grazed_by(sighting.heading, epsilon_)) return;
  const RootId root = roots_.add({.place = on_ground(mesh_->start(sighting.corner)),
                                  .length = length,
                                  .heading = sighting.heading,
                                  .polygon = pivot->polygon,
                                  .corner = pivot->corner,
                                  .parent = root_});
  const double to_go = to_go_by_landmarks(sighting.corner);
  queue(length + std::max(norm(to_goal_ - sighting.offset), to_go), {.root = root});
}

inline void BeamSearch::light(PolygonId polygon, const kit::Cone& cone) {
  if (polygon != request_->to.polygon || !cone.holds(to_goal_, epsilon_)) return;
  const double length = behind_ + norm(to_goal_);
  if (!(length < shortest_ * clearly_less)) return;
  shortest_ = length;
  last_root_ = root_;
}

void BeamSearch::stand_at(RootId root) {
  root_ = root;
  eye_ = roots_[root].place;
  behind_ = roots_[root].length;
  to_goal_ = on_ground(request_->to.position) - eye_;
}

inline void BeamSearch::queue(double estimate, const Node& node) {
  if (!(estimate < shortest_)) return;
  open_.push(estimate, static_cast<std::uint32_t>(nodes_.size()));
  nodes_.push_back(node);
}

// The result lasts until the next call.
inline const Pivot* BeamSearch::pivot_at(PolygonId polygon, CornerId corner) {
  if (is_edited_) {
    found_pivot_ = polyanya::pivot_at(*mesh_, polygon, corner, epsilon_);
    return found_pivot_ ? &*found_pivot_ : nullptr;
  }
  const PivotId id = precomputed_.pivots.at[corner];
  return id.valid() ? &precomputed_.pivots.all[id] : nullptr;
}

inline double BeamSearch::to_go_by_landmarks(CornerId corner) const {
  return goal_distances_ ? precomputed_.landmarks->to_go(corner, *goal_distances_) : 0;
}

// A lower bound on the way from the root through the beam's interval to the goal.
double BeamSearch::length_through(const Beam& beam) const {
  const Interval interval(*mesh_, beam, eye_);
  const Vec2 right = interval.at(interval.right);
  const Vec2 left = interval.at(interval.left);
  const double to_right = norm(right);
  const double to_left = norm(left);
  const double width = norm(interval.span);

  // With nothing in the way. A goal on the root's side of the portal is as far as its mirror image.
  const double before = std::max(0.0, cross(interval.span, to_goal_ - interval.start));
  const Vec2 goal = to_goal_ - left_normal(interval.span) * (2 * before / (width * width));
  const double straight = cross(beam.cone.right, goal) < 0  ? to_right + norm(goal - right)
                          : cross(beam.cone.left, goal) > 0 ? to_left + norm(goal - left)
                                                            : norm(goal);

  // From a point of the portal, no less is left than from either end, less the way to that end.
  const double from_start = to_go_by_landmarks(beam.portal);
  const double from_end = to_go_by_landmarks(mesh_->corners[beam.portal].twin);
  return std::max({straight, to_left + from_start - width * interval.left,
                   to_right + from_end - width * (1 - interval.right)});
}

Vec3 BeamSearch::position_of(const Node& node) const {
  const CornerId portal = node.beam.portal;
  if (!portal.valid()) return mesh_->start(roots_[node.root].corner);
  const Interval interval(*mesh_, node.beam, roots_[node.root].place);
  return lerp(mesh_->start(portal), mesh_->end(portal), (interval.right + interval.left) / 2);
}

}  // namespace navkiln::polyanya
