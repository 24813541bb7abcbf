#pragma once

#include <cstdint>
#include <navkiln/mesh_queries.hpp>
#include <optional>

#include "wall_index.hpp"

namespace navkiln {

// Whether `point` is in the body of an agent whose feet are at `place`, where no wall can be.
inline bool stands_at(Vec3 point, Vec3 place, const Agent& agent) {
  return same_ground(point, place) && point.y <= place.y + agent.height;
}

// How far beyond a hidden place a snap looks, for other places and for the walls of a solid.
double range_of_sight(const NavMesh& mesh);

// The places of a mesh that a point can snap to without passing through a wall.
//
// The line of sight is level. It runs at the point's height, or the agent's climb above the place
// if that is higher, so it passes over steps and over the furniture that the point is on.
class Sight {
 public:
  Sight(const MeshQueries& queries, const WallIndex& walls, Vec3 point);

  // Whether the nearest place is in sight. It comes first, since what hides that place tells
  // whether the point is inside a solid, which it may leave.
  [[nodiscard]] bool look_at(Vec3 nearest);

  [[nodiscard]] bool sees(Vec3 place);

  // The nearest place in sight of the polygon whose nearest place is `offer`, if that is within the
  // root of `reach_squared` on the ground.
  [[nodiscard]] std::optional<MeshPoint> nearest_of(const MeshPoint& offer, double reach_squared);

  // How far beyond a hidden place it is worth looking.
  [[nodiscard]] double range() const { return range_; }

  // The part of `window` to search once `nearest` is hidden. It keeps the point on its storey.
  [[nodiscard]] Bounds narrowed(Bounds window, Vec3 nearest) const;

  // Lets a point inside a solid also pass through what clads that, or stands against it. False if
  // the point is in none.
  [[nodiscard]] bool leave_through_more_solids();

 private:
  // Which walls the line of sight may cross.
  enum class Way : std::uint8_t { none, out_of_one_solid, out_of_many };

  [[nodiscard]] const WallCrossing* wall_before(Vec3 place);
  [[nodiscard]] const WallCrossing* first_barrier() const;
  [[nodiscard]] std::optional<MeshPoint> first_seen(MeshPoint from, Vec3 end, double reach_squared);
  [[nodiscard]] bool is_under_leaning_wall(Vec3 place) const;

  const MeshQueries& queries_;
  const WallIndex& walls_;
  const Agent& agent_;
  std::vector<WallCrossing>& crossings_;  // of the last line
  const Vec3 point_;
  const double range_;
  double least_height_;  // of a line
  Vec3 eye_;             // where the last line started
  Way way_ = Way::none;
  std::optional<WallCrossing> hider_;  // of the nearest place
  Vec3 hidden_;                        // that place
  Vec3 hidden_from_;                   // the start of the line to it
  double solid_top_ = -infinity;
};

}  // namespace navkiln
