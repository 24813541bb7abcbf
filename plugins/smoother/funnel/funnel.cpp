#include "funnel.hpp"

#include <algorithm>
#include <cmath>
#include <navkiln/kit/geometry/segments.hpp>

#include "crossings.hpp"

namespace navkiln::funnel {
namespace {

using Side = Bend::Side;

constexpr std::size_t usual_bends = 32;

// 1 if the way from `a` through `b` to `c` turns left, -1 if right, and 0 if the three are in line
// but for rounding.
inline int turn_sign(Vec3 a, Vec3 b, Vec3 c, double epsilon) {
  const double area = turn(a, b, c);
  const double longest =
      std::max(std::max(ground_distance_squared(a, b), ground_distance_squared(b, c)),
               ground_distance_squared(c, a));
  if (area * area <= epsilon * epsilon * longest) return 0;
  return 2 * int{area > 0} - 1;
}

// The shortest ways from the path's last point, the apex, to both ends of the newest portal (Lee
// and Preparata, 1984). Each vertex enters and leaves a chain once, so the time is linear.
class Funnel {
 public:
  Funnel(Array<Bend>& path, double epsilon, Memory* memory)
      : path_(path), epsilon_(epsilon), left_{Array<Bend>(memory)}, right_{Array<Bend>(memory)} {
    for (Array<Bend>* bends : {&path_, &left_.bends, &right_.bends}) bends->reserve(usual_bends);
  }

  void add_left(const Bend& bend) { add(bend, left_, right_, 1); }
  void add_right(const Bend& bend) { add(bend, right_, left_, -1); }

  // Ends the path at `end`, from which the funnel then starts afresh.
  void close_at(const Bend& end) {
    add_right(end);
    while (!right_.empty()) path_.push_back(right_.take_first());
    if (path_.size() > 1 && is_apex(end)) path_.pop_back();
    path_.push_back(end);
    left_.first = left_.bends.size();
  }

 private:
  struct Chain {
    Array<Bend> bends;
    std::size_t first = 0;  // those before it have become part of the path

    [[nodiscard]] std::size_t size() const { return bends.size() - first; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] Vec3 at(std::size_t i) const { return bends[first + i].point.position; }
    const Bend& take_first() { return bends[first++]; }
  };

  [[nodiscard]] Vec3 apex() const { return path_.back().point.position; }
  [[nodiscard]] bool is_apex(const Bend& bend) const {
    return ground_distance_squared(apex(), bend.point.position) <= epsilon_ * epsilon_;
  }

  // `outward` is the sign of a turn round a vertex of the `own` side.
  void add(const Bend& bend, Chain& own, Chain& other, int outward) {
    const Vec3 point = bend.point.position;
    while (!own.empty()) {
      const Vec3 before = own.size() > 1 ? own.at(own.size() - 2) : apex();
      if (turn_sign(before, own.at(own.size() - 1), point, epsilon_) == outward) break;
      own.bends.pop_back();
    }
    while (own.empty() && !other.empty() && !is_apex(bend)) {
      const Vec3 post = other.at(0);
      const int sign = turn_sign(apex(), post, point, epsilon_);
      if (sign == outward || (sign == 0 && ground_dot(post - apex(), point - apex()) < 0)) break;

      // A funnel of no width, as at a portal seen edge-on, closes at the nearer of its two sides.
      const bool nearer = sign == 0 && ground_dot(post - point, post - apex()) > 0;
      path_.push_back(nearer ? bend : other.take_first());
    }
    if (!own.empty() || !is_apex(bend)) own.bends.push_back(bend);
    while (!other.empty() && is_apex(other.bends[other.first])) other.take_first();
  }

  Array<Bend>& path_;
  double epsilon_;
  Chain left_;
  Chain right_;
};

// Whether the path is as good without `middle`.
bool is_needless(const SmoothRequest& request, const Bend& before, const Bend& middle,
                 const Bend& after) {
  const MeshQueries& queries = request.queries;
  const Vec3 a = before.point.position;
  const Vec3 b = middle.point.position;
  const Vec3 c = after.point.position;
  const double off_line = kit::ground_distance_to_segment(b, a, c);
  if (off_line <= queries.epsilon()) return true;

  // Crossings are found numerically, so a straight way through them is only nearly straight.
  constexpr double slight_bend = 1e-3;
  if (request.costs.uniform || off_line > slight_bend * ground_distance(a, c)) return false;
  const auto cost = [&](const Bend& from, const Bend& to) {
    return queries.walk_straight(from.point, to.point, request.costs, nullptr).value_or(infinity);
  };
  return cost(before, after) < (cost(before, middle) + cost(middle, after)) * (1 + 1e-6);
}

void drop_needless_points(const SmoothRequest& request, Array<Bend>& path) {
  std::size_t kept = 1;
  for (std::size_t i = 1; i < path.size(); ++i) {
    while (kept > 1 && is_needless(request, path[kept - 2], path[kept - 1], path[i])) --kept;
    path[kept++] = path[i];
  }
  path.resize(kept);
}

// The funnel runs once for each stretch of equal cost, from one crossing to the next.
void pass_through(const SmoothRequest& request, const Array<Bend>& crossings, Array<Bend>& path) {
  const MeshView& mesh = request.queries.mesh();
  auto crossing = crossings.begin();
  path.assign(1, Bend{request.from});
  Funnel funnel(path, request.queries.epsilon(), path.get_allocator().resource());
  Corner previous;
  std::uint32_t crossed = 0;
  for (const CornerId portal : request.corridor) {
    const Corner& corner = mesh.corners[portal];
    ++crossed;
    if (corner.vertex != previous.vertex) {
      funnel.add_right({{mesh.start(portal), corner.neighbour}, crossed, Side::right});
    }
    if (corner.next_vertex != previous.next_vertex) {
      funnel.add_left({{mesh.end(portal), corner.neighbour}, crossed, Side::left});
    }
    previous = corner;
    if (crossing != crossings.end() && crossing->crossed == crossed) {
      funnel.close_at(*crossing++);
      previous = {};
    }
  }
  funnel.close_at({request.to, crossed});
}

void add_up_costs(const SmoothRequest& request, Array<Bend>& path) {
  const MeshView& mesh = request.queries.mesh();
  double rate = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Bend& start = path[i - 1];
    if (start.side == Side::none) rate = request.costs[mesh.polygons[start.point.polygon].area];
    path[i].cost =
        start.cost + rate * ground_distance(start.point.position, path[i].point.position);
  }
}

// A crossing at the end of its portal keeps the height of that vertex, as other bends do.
void put_crossings_on_surface(const SmoothRequest& request, Array<Bend>& path) {
  const MeshView& mesh = request.queries.mesh();
  for (Bend& bend : std::span(path).subspan(1, path.size() - 2)) {
    if (bend.side != Side::none) continue;
    const CornerId portal = request.corridor[bend.crossed - 1];
    auto& [position, polygon] = bend.point;
    if (position == mesh.start(portal) || position == mesh.end(portal)) continue;
    position.y = request.queries.height(polygon, position);
  }
}

}  // namespace

Array<Bend> pull_taut(const SmoothRequest& request, Memory* memory, Shares* known) {
  Array<Bend> path(memory);
  Crossings crossings(request, known, memory);
  do {
    pass_through(request, crossings.bends(), path);
  } while (crossings.refract_along(path));
  if (known != nullptr) *known = crossings.shares();
  put_crossings_on_surface(request, path);
  add_up_costs(request, path);
  drop_needless_points(request, path);
  return path;
}

Array<MeshPoint> points_of(const Array<Bend>& path) {
  Array<MeshPoint> points(path.get_allocator());
  points.reserve(path.size());
  for (const Bend& bend : path) points.push_back(bend.point);
  return points;
}

}  // namespace navkiln::funnel
