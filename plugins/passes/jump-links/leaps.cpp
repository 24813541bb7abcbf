#include "leaps.hpp"

#include <algorithm>
#include <map>

#include "airspace.hpp"
#include "surroundings.hpp"

namespace navkiln::jumps {
namespace {

// The leaps so far, by the squares of ground in which they can start.
class Leaps {
 public:
  Leaps(const NavMesh& mesh, double spacing) : mesh_(mesh), spacing_(spacing) {}

  [[nodiscard]] const std::vector<Leap>& all() const { return all_; }

  void add(const Leap& leap) {
    all_.push_back(leap);
    by_square_[square_of(leap.from.position)].push_back(leap);
    if (leap.both_ways)
      by_square_[square_of(leap.to.position)].push_back({leap.to, leap.from, true});
  }

  // Whether one of them already does for this one.
  [[nodiscard]] bool cover(const Leap& leap) const {
    const auto [z, x] = square_of(leap.from.position);
    for (const double row : {z - 1, z, z + 1}) {
      const auto end = by_square_.upper_bound({row, x + 1});
      for (auto square = by_square_.lower_bound({row, x - 1}); square != end; ++square) {
        for (const Leap& other : square->second) {
          if (other.both_ways >= leap.both_ways && are_close(other.from, leap.from) &&
              are_close(other.to, leap.to)) {
            return true;
          }
        }
      }
    }
    return false;
  }

 private:
  using Square = std::pair<double, double>;  // its row and column

  [[nodiscard]] Square square_of(Vec3 point) const {
    return {std::floor(point.z / spacing_), std::floor(point.x / spacing_)};
  }

  // Nearness through a wall, or to another storey, does not count.
  [[nodiscard]] bool are_close(const MeshPoint& a, const MeshPoint& b) const {
    return distance(a.position, b.position) < spacing_ * (1 - 1e-9) &&
           can_walk(mesh_, a, b, 2 * spacing_);
  }

  const NavMesh& mesh_;
  double spacing_;
  std::vector<Leap> all_;
  std::map<Square, std::vector<Leap>> by_square_;
};

class LeapFinder {
 public:
  LeapFinder(const PassRequest& request, const Limits& limits)
      : mesh_(request.mesh),
        queries_(request.queries),
        limits_(limits),
        airspace_(request.scene),
        leaps_(mesh_, limits.spacing) {
    const Agent& agent = mesh_.agent;
    const double cell = mesh_.grid.cell;
    // Beyond the radius, the cell at a brink is missing, and a simplified wall may stand back more.
    brink_ = agent.radius + 2 * cell;
    reach_ = {.nearest = brink_ + std::max(agent.radius, cell),
              .farthest = limits.max_gap + 2 * (agent.radius + cell),
              .inset = cell / 2,
              .lowest = -std::max({limits.max_drop, limits.max_rise, agent.climb}) -
                        mesh_.grid.cell_height,
              .highest = agent.climb};
    reach_.farthest = std::max(reach_.farthest, reach_.nearest + brink_);
    // A mesh may come a little nearer to a wall than the radius. Floors are rounded up.
    body_ = {.half_width = 0.8 * agent.radius,
             .bottom = std::max(agent.climb, mesh_.grid.cell_height),
             .top = agent.height};
  }

  // Long walls come first, and get evenly spread links. A closer look then finds the narrow
  // openings, such as a gap in a railing.
  std::vector<Leap> find(Context& context) && {
    const std::vector<Wall> walls = walls_by_length();
    const double close_step = std::max(mesh_.agent.radius, mesh_.grid.cell);
    for (const Wall& wall : walls) {
      context.stop_if_cancelled();
      list_polygons_before(wall);
      if (nearby_.empty()) continue;
      try_along(wall, std::floor(wall.length / std::max(limits_.spacing, close_step)));
      try_along(wall, std::ceil(wall.length / close_step));
    }
    return leaps_.all();
  }

 private:
  struct Wall {
    PolygonId polygon;
    Vec3 start;
    Vec3 end;
    double length = 0;

    [[nodiscard]] Vec3 outward() const {
      return Vec3{start.z - end.z, 0, end.x - start.x} * (1 / length);
    }
  };

  [[nodiscard]] std::vector<Wall> walls_by_length() const {
    std::vector<Wall> walls;
    for (const PolygonId polygon : mesh_.polygons.ids()) {
      for (const CornerId edge : mesh_.polygons[polygon].corners) {
        const Vec3 start = mesh_.start(edge);
        const Vec3 end = mesh_.end(edge);
        if (mesh_.corners[edge].neighbour.valid() || same_ground(start, end)) continue;
        walls.push_back({polygon, start, end, ground_distance(start, end)});
      }
    }
    std::stable_sort(walls.begin(), walls.end(),
                     [](const Wall& a, const Wall& b) { return a.length > b.length; });
    return walls;
  }

  void list_polygons_before(const Wall& wall) {
    Bounds region;
    for (const Vec3& end : {wall.start, wall.end}) {
      region.add(end + wall.outward() * reach_.nearest + Vec3{0, reach_.lowest, 0});
      region.add(end + wall.outward() * reach_.farthest + Vec3{0, reach_.highest, 0});
    }
    nearby_.clear();
    // The ground may rise and fall between a wall's ends.
    queries_.list_polygons(region.grown({0, wall.length / 2, 0}), nearby_);
  }

  void try_along(const Wall& wall, double places) {
    const int count = std::max(1, static_cast<int>(places));
    for (int i = 0; i < count; ++i) {
      Vec3 start = lerp(wall.start, wall.end, (i + 0.5) / count);
      start.y = queries_.height(wall.polygon, start);
      try_from({start, wall.polygon}, wall.outward());
    }
  }

  // One place can give a jump over a trench and a drop into it. Of each kind, the nearest counts.
  void try_from(const MeshPoint& start, Vec3 ahead) {
    list_landings(queries_, nearby_, start.position, ahead, reach_, landings_);
    bool has_jump = false;
    bool has_drop = false;
    for (const MeshPoint& landing : landings_) {
      const Arc arc{start.position, landing.position, brink_};
      const double fall = arc.from.y - arc.to.y;
      const double rounding = mesh_.grid.cell_height / 2;
      const bool may_jump = fall <= std::max(limits_.max_rise, mesh_.agent.climb) + rounding;
      const bool may_drop = fall > mesh_.agent.climb && fall <= limits_.max_drop + rounding;
      if (may_jump ? has_jump : has_drop) continue;
      if (may_jump &&
          airspace_.is_clear(arc, {body_.half_width, body_.bottom, body_.top + limits_.lift})) {
        has_jump = true;
        offer({start, landing, true});
      } else if (may_drop && !has_drop && airspace_.is_clear(arc, body_)) {
        has_drop = true;
        offer({start, landing, false});
      }
    }
  }

  void offer(const Leap& leap) {
    const double long_walk = limits_.min_detour * distance(leap.from.position, leap.to.position);
    if (!leaps_.cover(leap) && !can_walk(mesh_, leap.from, leap.to, long_walk)) leaps_.add(leap);
  }

  const NavMesh& mesh_;
  const MeshQueries& queries_;
  Limits limits_;
  Airspace airspace_;
  Leaps leaps_;
  double brink_ = 0;
  Reach reach_;
  Body body_;
  Array<PolygonId> nearby_;  // the current wall
  std::vector<MeshPoint> landings_;
};

}  // namespace

std::vector<Leap> find_leaps(const PassRequest& request, const Limits& limits, Context& context) {
  return LeapFinder(request, limits).find(context);
}

}  // namespace navkiln::jumps
