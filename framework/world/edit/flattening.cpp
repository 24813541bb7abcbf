#include <algorithm>
#include <navkiln/kit/geometry/clipping.hpp>
#include <navkiln/kit/geometry/rings.hpp>

#include "link_attacher.hpp"
#include "mesh_builder.hpp"
#include "mesh_version.hpp"
#include "version_state.hpp"

namespace navkiln {
namespace {

using Triangle = std::array<Vec3, 3>;

// Gives the polygons of a flat copy their detail, one after the other.
class DetailWriter {
 public:
  DetailWriter(const Surface& original, double epsilon, Surface& result)
      : original_(original), epsilon_(epsilon), result_(result), copied_(original.points.size()) {}

  void copy(PolygonId polygon) {
    const TriangleId first = result_.triangles.next_id();
    for (auto triangle : original_.triangles[original_.of_polygon[polygon]]) {
      for (PointId& point : triangle) {
        if (!copied_[point].valid()) copied_[point] = result_.points.add(original_.points[point]);
        point = copied_[point];
      }
      result_.triangles.add(triangle);
    }
    result_.of_polygon.add({first, result_.triangles.next_id()});
  }

  // The part of an original polygon's detail that lies under a piece.
  void crop(PolygonId polygon, const Array<Vec3>& piece) {
    const TriangleId first = result_.triangles.next_id();
    first_point_ = result_.points.next_id();
    if (const std::optional<Triangle> plane = common_plane(polygon)) {
      ring_ = piece;
      add_ring_on(*plane);
    } else {
      for (const TriangleId id : original_.of_polygon[polygon]) {
        const Triangle triangle = original_.corners(id);
        ring_ = piece;
        for (std::size_t i = 0; i < 3; ++i) keep_left_of(triangle[i], triangle[(i + 1) % 3]);
        add_ring_on(triangle);
      }
    }
    if (first == result_.triangles.next_id()) return copy(polygon);  // a needle, and so uncut
    result_.of_polygon.add({first, result_.triangles.next_id()});
  }

 private:
  [[nodiscard]] std::optional<Triangle> common_plane(PolygonId polygon) const {
    Triangle largest{};
    for (const TriangleId id : original_.of_polygon[polygon]) {
      if (kit::signed_area(original_.corners(id)) > kit::signed_area(largest))
        largest = original_.corners(id);
    }
    for (const TriangleId id : original_.of_polygon[polygon]) {
      for (const Vec3& point : original_.corners(id)) {
        const double height = height_on_plane(point, largest[0], largest[1], largest[2]);
        if (std::abs(height - point.y) > 1e-9) return std::nullopt;
      }
    }
    return largest;
  }

  // Corners that are on the line but for rounding are kept.
  void keep_left_of(Vec3 from, Vec3 to) {
    const double slack = epsilon_ / 4 * ground_distance(from, to);
    kit::clip(ring_, spare_, [&](Vec3 point) {
      const double left = turn(from, to, point);
      return std::abs(left) <= slack ? 0 : -left;
    });
  }

  [[nodiscard]] bool has_area(const Triangle& triangle) const {
    Bounds bounds;
    for (const Vec3& corner : triangle) bounds.add(corner);
    return kit::signed_area(triangle) > epsilon_ / 8 * (bounds.size().x + bounds.size().z);
  }

  // A fan from the first corner, or from the middle if that would miss a straight corner.
  void add_ring_on(const Triangle& plane) {
    if (ring_.size() < 3) return;
    Vec3 offset;
    for (Vec3& point : ring_) {
      point.y = height_on_plane(point, plane[0], plane[1], plane[2]);
      offset = offset + (point - ring_.front());
    }
    bool from_corner = true;
    for (std::size_t i = 2; i < ring_.size(); ++i) {
      from_corner = from_corner && has_area({ring_[0], ring_[i - 1], ring_[i]});
    }
    const Vec3 hub = from_corner ? ring_[0] : ring_[0] + offset * (1.0 / ring_.size());
    for (std::size_t i = 0; i < ring_.size(); ++i) {
      const Triangle triangle{hub, ring_[i], ring_[(i + 1) % ring_.size()]};
      if (!has_area(triangle)) continue;
      result_.triangles.add({point_at(triangle[0]), point_at(triangle[1]), point_at(triangle[2])});
    }
  }

  PointId point_at(Vec3 position) {
    for (const PointId point : IdRange<PointId>{first_point_, result_.points.next_id()}) {
      if (same_ground(result_.points[point], position)) return point;
    }
    return result_.points.add(position);
  }

  const Surface& original_;
  double epsilon_;
  Surface& result_;
  Table<PointId, PointId> copied_;
  PointId first_point_;  // of the piece in hand
  Array<Vec3> ring_;
  Array<Vec3> spare_;
};

// Numbers the version's area types in the copy, in the order in which they are first asked for.
Area copy_area(const carving::AreaTable& areas, Area area, FlatCopy& copy) {
  Area& copied = copy.areas[static_cast<std::size_t>(area)];
  if (copied == Area::blocked) copied = copy.mesh.add_area(areas.name(area), areas.tags(area));
  return copied;
}

// A link that an obstacle shuts is left out, since the copy knows of no obstacle.
void copy_links_and_areas(const carving::VersionState& state, FlatCopy& copy) {
  NavMesh& mesh = copy.mesh;
  copy.areas.assign(state.areas.names().size(), Area::blocked);
  for (std::size_t i = 0; i < mesh.area_names.size(); ++i) copy.areas[i] = static_cast<Area>(i);
  mesh.links.clear();
  for (const carving::Entry* entry : state.entries_in_order()) {
    if (entry->area != Area::blocked) copy_area(state.areas, entry->area, copy);
    const auto* link = std::get_if<Link>(&entry->edit);
    if (link == nullptr || !link->is_for(mesh.agent.name)) continue;
    if (carving::is_shut(state, *entry)) {
      copy.shut_links.push_back(link->name);
      continue;
    }
    mesh.links.push_back(*link);
    mesh.links.back().agents.clear();
  }
}

void copy_polygons(const MeshView& view, const carving::AreaTable& areas, FlatCopy& copy) {
  NavMesh& mesh = copy.mesh;
  Table<VertexId, VertexId> vertices(view.vertices.size());
  std::vector<VertexId> ring;
  for (const PolygonId polygon : copy.to_version) {
    ring.clear();
    for (const CornerId edge : view.polygons[polygon].corners) {
      VertexId& vertex = vertices[view.corners[edge].vertex];
      if (!vertex.valid()) vertex = mesh.vertices.add(view.start(edge));
      ring.push_back(vertex);
    }
    add_polygon(mesh, ring, copy_area(areas, view.polygons[polygon].area, copy));
  }
  const auto copy_of = [&](PolygonId polygon, CornerId edge) {
    return mesh.polygons[copy.from_version[polygon]].corners.first +
           (edge.value - view.polygons[polygon].corners.first.value);
  };
  for (const PolygonId polygon : copy.to_version) {
    for (const CornerId edge : view.polygons[polygon].corners) {
      const Corner& corner = view.corners[edge];
      if (!corner.neighbour.valid()) continue;
      mesh.corners[copy_of(polygon, edge)].neighbour = copy.from_version[corner.neighbour];
      mesh.corners[copy_of(polygon, edge)].twin = copy_of(corner.neighbour, corner.twin);
    }
  }
  label_islands(mesh);
}

void copy_detail_and_attributes(const MeshVersion& version, FlatCopy& copy) {
  const MeshView& view = version.mesh();
  DetailWriter detail(view.original->surface, version.epsilon(), copy.mesh.surface);
  Array<Vec3> ring;
  for (const PolygonId polygon : copy.to_version) {
    if (version.origin(polygon) == polygon) {
      detail.copy(polygon);
      continue;
    }
    ring.clear();
    for (const CornerId edge : view.polygons[polygon].corners) ring.push_back(view.start(edge));
    detail.crop(version.origin(polygon), ring);
  }
  for (const auto& [name, values] : view.original->attributes) {
    auto& inherited = copy.mesh.attributes[name];
    for (const PolygonId polygon : copy.to_version) inherited.add(values[version.origin(polygon)]);
  }
}

}  // namespace

// Everything is numbered in the order of the original polygons, so no trace of history is left.
FlatCopy MeshVersion::flatten() const {
  const NavMesh& original = state_->mesh();
  FlatCopy copy;
  copy.from_version.resize(mesh().polygons.size());
  for (const PolygonId polygon : original.polygons.ids()) {
    state_->for_each_piece(polygon, carving::everywhere, [&](PolygonId piece) {
      copy.from_version[piece] = copy.to_version.add(piece);
    });
  }
  if (replaced().empty()) {
    copy.mesh = original;
    copy_links_and_areas(*state_, copy);
    return copy;
  }
  copy.mesh = {.agent = original.agent,
               .height_tolerance = original.height_tolerance,
               .area_names = original.area_names,
               .grid = original.grid,
               .area_tags = original.area_tags,
               .grid_yaw = original.grid_yaw,
               .walls = original.walls};
  copy_links_and_areas(*state_, copy);
  copy_polygons(mesh(), state_->areas, copy);
  copy_detail_and_attributes(*this, copy);
  return copy;
}

}  // namespace navkiln
