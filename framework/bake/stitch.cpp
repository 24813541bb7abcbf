#include "stitch.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <optional>

#include "mesh_builder.hpp"
#include "seam_matching.hpp"

namespace navkiln {
namespace {

// What a seam's edge gains from the other side.
struct Additions {
  std::vector<std::size_t> vertices;  // numbered through all tiles
  std::vector<Vec3> points;
  double matched_cells = 0;
};

// The polygon's detail points that lie on a seam, strictly between `first` and `last`.
void add_points_on(const Seam& seam, const Surface& surface, double first, double last,
                   std::vector<Vec3>& points) {
  for (const auto& triangle : surface.triangles[surface.of_polygon[seam.polygon]]) {
    for (const PointId id : triangle) {
      const Vec3 point = surface.points[id];
      const bool on_stretch =
          seam.across(point) == seam.line && seam.along(point) > first && seam.along(point) < last;
      const auto is_same = [&](Vec3 known) { return same_ground(known, point); };
      if (on_stretch && std::none_of(points.begin(), points.end(), is_same))
        points.push_back(point);
    }
  }
}

// Makes the triangles from `first` on pass through a point of a seam.
void pass_through(Vec3 point, const Seam& seam, TriangleId first, Surface& surface) {
  for (const TriangleId id : IdRange<TriangleId>{first, surface.triangles.next_id()}) {
    auto triangle = surface.triangles[id];
    for (std::size_t i = 0; i < 3; ++i) {
      Vec3& from = surface.points[triangle[i]];
      const Vec3 to = surface.points[triangle[(i + 1) % 3]];
      if (same_ground(from, point)) {
        from.y = point.y;
        return;
      }
      if (seam.across(from) == seam.line && seam.across(to) == seam.line &&
          ground_dot(from - point, to - point) < 0) {
        triangle[i] = surface.triangles[id][(i + 1) % 3] = surface.points.add(point);
        surface.triangles.add(triangle);
        return;
      }
    }
  }
}

class Stitcher {
 public:
  Stitcher(std::span<const TileMesh* const> tiles, const std::vector<bool>& wanted)
      : tiles_(tiles), wanted_(wanted) {
    for (const TileMesh* tile : tiles) {
      first_vertex_.push_back(positions_.size());
      positions_.insert(positions_.end(), tile->vertices.begin(), tile->vertices.end());
      additions_.emplace_back(tile->seams.size());
    }
    welded_ = boost::disjoint_sets_with_storage<>(positions_.size());
    mesh_vertex_.resize(positions_.size());
  }

  void join(const SeamMatch& match) {
    if (is_wanted(match.low.tile) || is_wanted(match.high.tile)) share_points(match);
    for (const double end : {match.first, match.last}) {
      const std::optional<std::size_t> low = vertex_at(match.low, end);
      const std::optional<std::size_t> high = vertex_at(match.high, end);
      if (low && high) {
        welded_.union_set(*low, *high);
      } else {
        const SeamId lacking = low ? match.high : match.low;
        additions_[lacking.tile][lacking.index].vertices.push_back(low ? *low : *high);
      }
    }
  }

  NavMesh assemble(const Grid& grid, Frame frame) && {
    reserve();
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
      if (!is_wanted(tile)) continue;
      for (std::uint32_t index = 0; index < tiles_[tile]->seams.size(); ++index) {
        require_partner(*tiles_[tile], seam({tile, index}), additions_[tile][index].matched_cells,
                        grid, frame);
      }
      const PointId first_point = mesh_.surface.points.next_id();
      const auto& points = tiles_[tile]->surface.points;
      mesh_.surface.points.insert(mesh_.surface.points.end(), points.begin(), points.end());
      SeamId next_seam{tile, 0};
      for (const PolygonId polygon : tiles_[tile]->pieces.ids())
        add(polygon, first_point, next_seam);
    }
    return std::move(mesh_);
  }

 private:
  [[nodiscard]] bool is_wanted(std::uint32_t tile) const {
    return wanted_.empty() || wanted_[tile];
  }

  void share_points(const SeamMatch& match) {
    points_.clear();
    for (const SeamId id : {match.low, match.high}) {
      add_points_on(seam(id), tiles_[id.tile]->surface, match.first, match.last, points_);
    }
    for (const SeamId id : {match.low, match.high}) {
      Additions& gains = additions_[id.tile][id.index];
      gains.points.insert(gains.points.end(), points_.begin(), points_.end());
      gains.matched_cells += match.last - match.first;
    }
  }

  // Each gain adds a point and a triangle, and a vertex adds a corner too.
  void reserve() {
    std::size_t corners = 0;
    std::size_t points = 0;
    std::size_t triangles = 0;
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
      if (!is_wanted(tile)) continue;
      std::size_t gained = 0;
      for (const Additions& gains : additions_[tile])
        gained += gains.vertices.size() + gains.points.size();
      corners += tiles_[tile]->corners.size() + gained;
      points += tiles_[tile]->surface.points.size() + gained;
      triangles += tiles_[tile]->surface.triangles.size() + gained;
    }
    mesh_.vertices.reserve(std::min(corners, positions_.size()));
    mesh_.corners.reserve(corners);
    mesh_.surface.points.reserve(points);
    mesh_.surface.triangles.reserve(triangles);
  }

  [[nodiscard]] const Seam& seam(SeamId id) const { return tiles_[id.tile]->seams[id.index]; }

  [[nodiscard]] std::size_t vertex_of(std::uint32_t tile, CornerId corner) const {
    return first_vertex_[tile] + tiles_[tile]->corners[corner].value;
  }

  // The vertex that a seam's edge has, or has gained, at a place along the border.
  [[nodiscard]] std::optional<std::size_t> vertex_at(SeamId id, double place) const {
    const Seam& edge = seam(id);
    const CornerId end = tiles_[id.tile]->pieces[edge.polygon].corners.after(edge.edge);
    const auto is_there = [&](std::size_t vertex) {
      return edge.along(positions_[vertex]) == place;
    };
    for (const CornerId corner : {edge.edge, end}) {
      if (is_there(vertex_of(id.tile, corner))) return vertex_of(id.tile, corner);
    }
    const std::vector<std::size_t>& gained = additions_[id.tile][id.index].vertices;
    const auto found = std::find_if(gained.begin(), gained.end(), is_there);
    return found == gained.end() ? std::nullopt : std::optional(*found);
  }

  void add_corner(std::size_t vertex) {
    const std::size_t root = welded_.find_set(vertex);
    if (!mesh_vertex_[root].valid()) mesh_vertex_[root] = mesh_.vertices.add(positions_[root]);
    ring_.push_back(mesh_vertex_[root]);
  }

  // A tile's seams are in the order of its corners.
  void add(PolygonId polygon, PointId first_point, SeamId& next_seam) {
    const TileMesh& tile = *tiles_[next_seam.tile];
    Surface& surface = mesh_.surface;
    const TriangleId first_triangle = surface.triangles.next_id();
    for (const auto& [a, b, c] : tile.surface.triangles[tile.surface.of_polygon[polygon]]) {
      surface.triangles.add({first_point + a.value, first_point + b.value, first_point + c.value});
    }
    ring_.clear();
    for (const CornerId corner : tile.pieces[polygon].corners) {
      add_corner(vertex_of(next_seam.tile, corner));
      if (next_seam.index < tile.seams.size() && seam(next_seam).edge == corner) {
        add_gains(next_seam, first_triangle);
        ++next_seam.index;
      }
    }
    add_polygon(mesh_, ring_, tile.pieces[polygon].area);
    surface.of_polygon.add({first_triangle, surface.triangles.next_id()});
  }

  void add_gains(SeamId id, TriangleId first_triangle) {
    Additions& gains = additions_[id.tile][id.index];
    const Vec3 start = mesh_.vertices[ring_.back()];
    std::stable_sort(gains.vertices.begin(), gains.vertices.end(),
                     [&](std::size_t a, std::size_t b) {
                       return ground_distance_squared(start, positions_[a]) <
                              ground_distance_squared(start, positions_[b]);
                     });
    for (const std::size_t vertex : gains.vertices) {
      add_corner(vertex);
      gains.points.push_back(positions_[vertex]);
    }
    for (const Vec3& point : gains.points)
      pass_through(point, seam(id), first_triangle, mesh_.surface);
  }

  std::span<const TileMesh* const> tiles_;
  const std::vector<bool>& wanted_;
  std::vector<std::size_t> first_vertex_;          // per tile
  std::vector<std::vector<Additions>> additions_;  // per tile and seam
  std::vector<Vec3> positions_;
  boost::disjoint_sets_with_storage<> welded_;
  std::vector<VertexId> mesh_vertex_;
  std::vector<VertexId> ring_;
  std::vector<Vec3> points_;
  NavMesh mesh_;
};

}  // namespace

NavMesh stitch(std::span<const TileMesh* const> tiles, const Grid& grid, Frame frame,
               const std::vector<bool>& wanted) {
  Stitcher stitcher(tiles, wanted);
  for (const SeamMatch& match : match_seams(tiles)) stitcher.join(match);
  NavMesh mesh = std::move(stitcher).assemble(grid, frame);
  for (Vec3& vertex : mesh.vertices) vertex = grid.to_world(vertex);
  for (Vec3& point : mesh.surface.points) point = grid.to_world(point);
  mesh.grid = grid;
  mesh.height_tolerance = grid.cell_height;
  connect_polygons(mesh);
  return mesh;
}

}  // namespace navkiln
