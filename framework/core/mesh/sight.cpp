#include "sight.hpp"

#include <algorithm>

#include "enclosure.hpp"
#include "thread_own.hpp"

namespace navkiln {
namespace {

constexpr double range_in_agents = 4;

// The most shadows that are stepped over along one edge, each way.
constexpr int most_shadows = 16;

// In tolerances: how far a line keeps from the end of a wall, so that it seeks out no crack.
constexpr double berth = 16;

std::vector<WallCrossing>& crossings_of_this_thread() {
  return thread_own<std::vector<WallCrossing>, struct SeenWalls>();
}

// Of unit length, across the wall, on the side that the line came from.
Vec3 away_from(const WallCrossing& face, Vec3 eye) {
  const Vec3 along = (face.end - face.start) * (1 / ground_distance(face.start, face.end));
  const bool is_in_front = face.distance == 0 || turn(face.start, face.end, eye) > 0;
  return Vec3{along.z, 0, -along.x} * (is_in_front ? 1 : -1);
}

// The share of the way from `from` to `to` at which a wall's shadow ends. Infinity if it does not.
double end_of_shadow(const WallCrossing& face, Vec3 eye, Vec3 from, Vec3 to, double margin) {
  const Vec3 beyond = (face.end - face.start) * (margin / ground_distance(face.start, face.end));
  const Vec3 off = face.distance == 0 ? away_from(face, eye) * margin : Vec3{};
  double least = infinity;
  for (const Vec3 aim : {face.start - beyond + off, face.end + beyond + off}) {
    const double at_from = turn(eye, aim, from);
    const double share = at_from / (at_from - turn(eye, aim, to));
    if (share > 0 && share <= 1 && ground_dot(lerp(from, to, share) - eye, aim - eye) > 0) {
      least = std::min(least, share);
    }
  }
  return least;
}

}  // namespace

double range_of_sight(const NavMesh& mesh) {
  return range_in_agents * std::max({mesh.agent.height, 2 * mesh.agent.radius, mesh.grid.cell});
}

Sight::Sight(const MeshQueries& queries, const WallIndex& walls, Vec3 point)
    : queries_(queries),
      walls_(walls),
      agent_(queries.mesh().original->agent),
      crossings_(crossings_of_this_thread()),
      point_(point),
      range_(range_of_sight(*queries.mesh().original)),
      least_height_(point.y + walls.tolerance()),
      eye_{point.x, least_height_, point.z} {}

bool Sight::look_at(Vec3 nearest) {
  const WallCrossing* face = wall_before(nearest);
  // The rim of a tray is no wall to what is in the tray.
  if (face != nullptr && face->bottom >= point_.y - agent_.climb &&
      std::max(face->front_top, face->back_top) <= face->bottom + agent_.climb) {
    least_height_ += agent_.climb;
    face = wall_before(nearest);
  }
  if (face == nullptr) return !is_under_leaning_wall(nearest);

  hider_ = *face;
  hidden_ = nearest;
  hidden_from_ = eye_;
  if (!face->leaves() && face->distance > 0) return false;
  const Enclosure around =
      enclosure_of(queries_, walls_, {eye_, away_from(*face, eye_), range_, nearest.y});
  if (around.is_open) return false;
  way_ = Way::out_of_one_solid;
  solid_top_ = around.top;
  return sees(nearest);
}

bool Sight::leave_through_more_solids() {
  if (way_ == Way::none) {
    if (!hider_ || hider_->leaves() || hider_->distance == 0) return false;
    // Where solids overlap, the first face on the way out may be the front of another.
    const Enclosure around = enclosure_of(
        queries_, walls_, {hidden_from_, away_from(*hider_, hidden_from_), range_, hidden_.y});
    if (around.is_open || around.top == -infinity) return false;
    solid_top_ = around.top;
  }
  way_ = Way::out_of_many;
  return true;
}

bool Sight::sees(Vec3 place) {
  return stands_at(point_, place, agent_) ||
         (wall_before(place) == nullptr && !is_under_leaning_wall(place));
}

Bounds Sight::narrowed(Bounds window, Vec3 nearest) const {
  const double storey = agent_.height - walls_.tolerance();
  if (storey <= 0) return window;
  window.high.y = std::min(window.high.y, std::max(point_.y, nearest.y) + storey);
  // A point that is level with no floor may be high on a wall, and still falls to the ground.
  if (std::abs(point_.y - nearest.y) <= agent_.height / 2) {
    window.low.y = std::max(window.low.y, std::min(point_.y, nearest.y) - storey);
  }
  return window;
}

std::optional<MeshPoint> Sight::nearest_of(const MeshPoint& offer, double reach_squared) {
  if (sees(offer.position)) return offer;
  const MeshView& mesh = queries_.mesh();
  std::optional<MeshPoint> best;
  for (const CornerId edge : mesh.polygons[offer.polygon].corners) {
    const Vec3 start = mesh.start(edge);
    const Vec3 end = mesh.end(edge);
    if (turn(start, end, point_) > 0) continue;  // it is on the polygon's far side
    const Vec3 nearest = nearest_on_segment(point_, start, end);
    for (const Vec3 limit : {start, end}) {
      if (limit == nearest) continue;
      if (const auto seen = first_seen({nearest, offer.polygon}, limit, reach_squared)) {
        best = seen;
        reach_squared = ground_distance_squared(point_, seen->position);
      }
    }
  }
  return best;
}

std::optional<MeshPoint> Sight::first_seen(MeshPoint from, Vec3 end, double reach_squared) {
  Vec3& place = from.position;
  for (int shadow = 0; shadow < most_shadows; ++shadow) {
    if (ground_distance_squared(point_, place) > reach_squared) break;
    place.y = queries_.height(from.polygon, place);
    const WallCrossing* face = wall_before(place);
    if (face == nullptr) return is_under_leaning_wall(place) ? std::nullopt : std::optional(from);
    const double share = end_of_shadow(*face, eye_, place, end, berth * walls_.tolerance());
    if (share == infinity) break;
    place = lerp(place, end, share);
  }
  return std::nullopt;
}

const WallCrossing* Sight::wall_before(Vec3 place) {
  const double height = std::max(least_height_, place.y + agent_.climb + walls_.tolerance());
  if (height != eye_.y) {
    eye_ = walls_.risen({point_.x, point_.y + walls_.tolerance(), point_.z}, height);
  }
  walls_.list_crossings(eye_, place, crossings_);
  return first_barrier();
}

const WallCrossing* Sight::first_barrier() const {
  int depth = 1;  // the solids that the line is in
  double top = solid_top_;
  for (const WallCrossing& face : crossings_) {
    if (way_ == Way::none) return &face;
    // A point on a face with nothing in front of it leaves by the back.
    const bool leaves = face.leaves() || face.distance == 0;
    const bool enters = face.enters() && face.distance > 0;
    if (way_ == Way::out_of_one_solid && (enters || depth == 0)) return &face;
    // From a wall into the counter beside it, but not from the counter into the wall.
    top = std::max(top, face.back_top);
    const double highest = depth > 0 ? top + walls_.tolerance() : top - agent_.climb;
    if (enters && face.front_top >= highest) return &face;
    depth = std::max(0, depth + static_cast<int>(enters) - static_cast<int>(leaves));
  }
  return nullptr;
}

bool Sight::is_under_leaning_wall(Vec3 place) const {
  const double head = place.y + agent_.height;
  return least_height_ > head && walls_.stops_fall({place.x, least_height_, place.z}, head);
}

}  // namespace navkiln
