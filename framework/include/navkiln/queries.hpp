#pragma once

#include <cstdint>
#include <map>
#include <navkiln/export.hpp>
#include <navkiln/mesh_point.hpp>
#include <navkiln/nav_mesh.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a world is asked, and what it answers. Points are in the level's frame. An answer's
// `version` is the one whole state of the world that it holds for, and its polygon and island
// numbers belong to that version. A `snap` that is unset is the config's `query.snap`.
namespace navkiln {

// The cost of a unit of length by area type, laid over the config's. Infinity bans an area type.
using Costs = std::map<std::string, double>;

struct QueryOptions {
  std::optional<Snap> snap;
  Costs costs;
};

struct PathQuery {
  Vec3 from;
  Vec3 to;
};

enum class PathStatus : std::uint8_t { ok, partial, unreachable, off_mesh, over_budget };

NAVKILN_EXPORT std::string_view to_string(PathStatus status);

struct PathOptions {
  std::optional<Snap> snap;
  Costs costs;
  std::string planner;                // an installed one, instead of the config's
  std::uint64_t budget = UINT64_MAX;  // the most nodes to expand
  bool partial = false;               // failing the goal, go to the closest reachable point
  bool follow_ground = false;         // add points wherever the slope changes
  bool polygons = false;              // fill `Path::polygons`
  bool trace = false;                 // fill `Path::trace`
};

// A link on a path. It leads from `points[point]` to the next.
struct PathLink {
  std::string name;
  std::string area;
  std::size_t point = 0;

  bool operator==(const PathLink&) const = default;
};

struct Path {
  PathStatus status = PathStatus::off_mesh;
  std::vector<Vec3> points;  // from the snapped start to the snapped goal
  std::vector<PathLink> links;
  double length = 0;         // along the points
  double ground_length = 0;  // seen from above
  double cost = 0;           // `length`, weighted by the costs of the areas and links
  double graph_cost = 0;     // in the planner's own graph, before smoothing
  std::uint64_t expanded = 0;
  std::vector<PolygonId> polygons;  // those crossed
  std::vector<Vec3> trace;          // where the expanded nodes lie, in order
  std::size_t goal = 0;             // which of several goals it leads to
  std::uint64_t version = 0;

  // Whether there are points to follow.
  explicit operator bool() const {
    return status == PathStatus::ok || status == PathStatus::partial;
  }
};

struct CheckOptions {
  Costs costs;
  std::size_t first_point = 0;  // what lies before it has been walked, and does not matter
};

struct PathCheck {
  bool holds = false;
  std::size_t good_points = 0;  // the path can be followed for this many points from its start
  std::uint64_t version = 0;

  explicit operator bool() const { return holds; }
};

// A point on the surface.
struct SurfacePoint : MeshPoint {
  IslandId island;
  std::string area;
  std::uint64_t version = 0;
};

struct NearestOptions {
  std::optional<Snap> snap;
  Costs costs;
  IslandId island;        // if set, only on that one
  bool downward = false;  // only what is not above the point
};

// Where the surface ends, or a banned area begins.
struct WallPoint {
  Vec3 point;
  Vec3 normal;          // level, of length 1, towards the walkable side
  double distance = 0;  // seen from above, from where the query started
  std::uint64_t version = 0;
};

// How far a walk along the surface got.
struct Stride {
  SurfacePoint end;
  std::optional<WallPoint> wall;  // the last that it met; none if it arrived
};

struct RandomOptions {
  std::uint64_t seed = 0;
  std::optional<Vec3> centre;
  double radius = infinity;  // only points nearer than this to `centre`, in 3D
  bool reachable = false;    // only points to which there is a path from `centre`
  std::optional<Snap> snap;
  Costs costs;
};

}  // namespace navkiln
