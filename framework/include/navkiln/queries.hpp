#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <map>
#include <navkiln/export.hpp>
#include <navkiln/layout_check.hpp>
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

// Where an earlier answer put a character, in any version or instance of the world. A query that
// starts there does not snap it again, so it stays on its storey and its side of a wall.
class Place {
 public:
  // A template, so that `{1, 2, 3}` is only ever a `Vec3`.
  template <std::derived_from<MeshPoint> Point>
  Place(const Point& answer) : point_(answer) {}

  [[nodiscard]] const MeshPoint& point() const { return point_; }

 private:
  MeshPoint point_;
};

struct QueryOptions {
  std::optional<Snap> snap;
  Costs costs;
  Tags avoid;    // bans the polygons and links that have any of these
  Tags require;  // bans those that lack any of these
};

struct PathQuery {
  Vec3 from;
  Vec3 to;
  std::string name;  // of its row in a queries file, if that has one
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
  Tags avoid;
  Tags require;
};

// A link on a path. It leads from `points[point]` to the next.
struct PathLink {
  std::string name;
  std::string area;
  std::size_t point = 0;
  Tags tags;
  std::optional<std::uint32_t> user_id;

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

  // Where the start and the goal snapped to, and how far each moved, even if there is no path. An
  // end that is off the mesh stays where it was, with no polygon and an infinite distance.
  std::array<MeshPoint, 2> ends;
  std::array<double, 2> snapped{infinity, infinity};

  std::vector<std::string> warnings;  // as `WorldView::warnings_for` gives them

  // Whether there are points to follow.
  explicit operator bool() const {
    return status == PathStatus::ok || status == PathStatus::partial;
  }
};

struct CheckOptions {
  Costs costs;
  std::size_t first_point = 0;  // what lies before it has been walked, and does not matter
  Tags avoid;
  Tags require;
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
  Tags tags;
  PolygonId origin;    // the polygon of `WorldView::mesh()` that it lies in; none on newer ground
  double snapped = 0;  // how far the query's own point, or its start, moved to the surface
};

struct NearestOptions {
  std::optional<Snap> snap;
  Costs costs;
  IslandId island;        // if set, only on that one
  bool downward = false;  // only what is not above the point
  Tags avoid;
  Tags require;
};

// Where the surface ends, or a banned area begins.
struct WallPoint {
  Vec3 point;
  Vec3 normal;          // level, of length 1, towards the walkable side
  double distance = 0;  // seen from above, from where the query started
  std::uint64_t version = 0;
  double snapped = 0;  // how far that start moved to the surface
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
  Tags avoid;
  Tags require;
};

}  // namespace navkiln
