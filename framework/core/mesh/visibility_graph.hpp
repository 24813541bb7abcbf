#pragma once

#include <cstdint>
#include <navkiln/kit/geometry/vec2.hpp>
#include <navkiln/kit/search/open_list.hpp>
#include <navkiln/mesh_queries.hpp>
#include <span>
#include <vector>

namespace navkiln {

// The cheapest ways between some points on a part of a mesh, seen from above. They are exact where
// the ground costs the same. Where the cost changes, a way crosses at one of a row of points.
class VisibilityGraph {
 public:
  struct Request {
    const MeshQueries& queries;
    const AreaCosts& costs;
    std::span<const PolygonId> polygons;  // in order; no way leaves them
    std::span<const MeshPoint> points;    // each strictly inside one of those
    double spacing = 1;                   // of the points in such a row
  };

  // A way from one of the points to another that is not walked.
  struct Jump {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    double cost = 0;
  };
  struct Trip {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::span<const Jump> jumps;  // in the order of their starts
    double least_rate = 1;        // of any way, for a unit of ground distance
    double to_beat = infinity;
  };
  struct Bend {
    MeshPoint point;             // its height is not set
    const Jump* jump = nullptr;  // if one leads there
  };

  // The request's polygons must outlive it.
  explicit VisibilityGraph(const Request& request);

  // To each point, or infinity. From banned ground it is infinite even to the point itself. It
  // holds until the next call.
  std::span<const double> costs_from(std::size_t point);

  // With both its ends. Empty if none costs less than `to_beat`.
  std::vector<Bend> cheapest_way(const Trip& trip);

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  // An edge of a polygon, from `start` to that of the `next`.
  struct Edge {
    kit::Vec2 start;
    std::uint32_t next = 0;
    std::uint32_t previous = 0;
    std::uint32_t twin = none;
    std::uint32_t face = 0;
  };
  struct Face {
    std::uint32_t first_edge = 0;
    std::uint32_t last_edge = 0;
    double rate = 1;
    std::uint32_t first_seat = none;
  };

  // A point, or a place where a way can bend.
  struct Node {
    kit::Vec2 place;
    kit::Cone walls;  // along the two that meet there, or zero
    std::uint32_t first_seat = 0;
    std::uint32_t first_arc = none;  // until it has looked round
    std::uint32_t last_arc = 0;

    [[nodiscard]] bool is_tangent(kit::Vec2 way) const;
  };

  // A node's place in one of the faces that it touches.
  struct Seat {
    std::uint32_t node = 0;
    std::uint32_t face = 0;
    std::uint32_t next_in_face = none;
  };
  struct Arc {
    std::uint32_t node = 0;
    double cost = 0;
  };
  struct Beam {
    std::uint32_t entry = 0;  // the edge of the face that it shines into
    kit::Cone cone;
  };

  void copy_faces(const Request& request);
  void add_node(kit::Vec2 place);
  void seat_last_node(std::uint32_t face);
  void add_bends_at_vertices();
  void add_bend_if_any(std::uint32_t first_edge, std::vector<bool>& is_done);
  void add_bends_between_rates(double spacing);

  [[nodiscard]] bool is_clear(const Edge& edge) const;
  void look_round(std::uint32_t node);
  void shine(std::uint32_t node, Beam beam);
  void add_arc(std::uint32_t from, std::uint32_t to, double rate);

  template <class Estimate>
  void search(const Trip& trip, const Estimate& estimate);

  std::span<const PolygonId> polygons_;
  std::size_t point_count_;
  double epsilon_;
  Vec3 origin_;
  std::vector<Edge> edges_;
  std::vector<Face> faces_;
  std::vector<Node> nodes_;  // the points come first
  std::vector<Seat> seats_;  // node by node
  std::vector<Arc> arcs_;
  std::vector<std::uint32_t> last_arc_to_;  // by node
  std::vector<Beam> beams_;
  std::vector<double> costs_;
  std::vector<std::uint32_t> parents_;
  std::vector<std::uint8_t> is_settled_;
  kit::OpenList open_;
};

// A little nearer to the middle of its polygon, if it has one.
MeshPoint just_inside(const MeshPoint& point, const MeshQueries& queries);

}  // namespace navkiln
