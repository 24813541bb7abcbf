#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "shape_checks.hpp"
#include "validation.hpp"

namespace navkiln {
namespace {

// Far beyond any level, and still safe to square, or to narrow to a float.
bool is_in_range(Vec3 point) {
  return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) <= 1e30;
}

bool is_amount(double value) { return std::isfinite(value) && value >= 0; }

bool is_sound(const WallPanel& panel) {
  const auto has_finite_ends = [](const WallPanel::Segment& segment) {
    return is_finite({segment.start_x, 0, segment.start_z}) &&
           is_finite({segment.end_x, 0, segment.end_z});
  };
  return is_finite({panel.bottom, panel.top}) && panel.bottom < panel.top &&
         has_finite_ends(panel.at_bottom) && has_finite_ends(panel.at_top);
}

const char* table_fault(const NavMesh& mesh) {
  if (!std::all_of(mesh.vertices.begin(), mesh.vertices.end(), is_finite)) {
    return "a vertex is not a finite number";
  }
  const Agent& agent = mesh.agent;
  if (!std::ranges::all_of(std::array{agent.radius, agent.height, agent.climb, agent.slope},
                           is_amount)) {
    return "the agent's radius, height, climb or slope is not a finite number from 0 up";
  }
  if (!is_amount(mesh.height_tolerance)) {
    return "the height tolerance is not a finite number from 0 up";
  }
  const Grid& grid = mesh.grid;
  if (!is_finite(grid.origin) || !is_finite({grid.cell, grid.cell_height, mesh.grid_yaw}) ||
      grid.cell <= 0 || grid.cell_height <= 0) {
    return "the grid has no finite origin, or its cells have no size";
  }
  if (mesh.area_names.empty() || mesh.area_names.size() > static_cast<std::size_t>(Area::blocked)) {
    return "there are not between 1 and 255 area types";
  }
  if (mesh.area_tags.size() > mesh.area_names.size()) return "some tags have no area type";
  for (const std::string& name : mesh.area_names) {
    if (tags_of(mesh.area_tags, find_area(mesh.area_names, name)).empty()) continue;
    return "an area type is not listed first without tags";
  }
  for (const auto& [name, values] : mesh.attributes) {
    const auto finite = [](double value) { return std::isfinite(value); };
    if (values.size() != mesh.polygons.size() ||
        !std::all_of(values.begin(), values.end(), finite)) {
      return "an attribute has not one finite value for each polygon";
    }
  }
  CornerId next(0);
  for (const Polygon& polygon : mesh.polygons) {
    if (polygon.corners.first != next || polygon.corners.last < next ||
        polygon.corners.size() < 3) {
      return "the polygons do not list the corners in turn, at least three each";
    }
    next = polygon.corners.last;
  }
  if (next != mesh.corners.next_id()) return "the polygons do not list all the corners";
  if (const char* fault = surface_index_fault(mesh.surface, mesh.polygons.size())) return fault;
  const bool in_range = std::ranges::all_of(mesh.vertices, is_in_range) &&
                        std::ranges::all_of(mesh.surface.points, is_in_range);
  return in_range ? nullptr : "a coordinate is beyond 1e30";
}

const char* polygon_fault(const NavMesh& mesh, PolygonId id) {
  const Polygon& polygon = mesh.polygons[id];
  if (static_cast<std::size_t>(polygon.area) >= mesh.area_names.size())
    return "its area type is unknown";
  for (const CornerId edge : polygon.corners) {
    const Corner& corner = mesh.corners[edge];
    if (!mesh.vertices.holds(corner.vertex)) return "a vertex is out of range";
    if (corner.next_vertex != mesh.corners[polygon.corners.after(edge)].vertex) {
      return "an edge does not end at the next corner";
    }
    if (!corner.neighbour.valid() && !corner.twin.valid()) continue;
    if (!mesh.polygons.holds(corner.neighbour) || corner.neighbour == id)
      return "a neighbour is out of range";
    const IdRange<CornerId> theirs = mesh.polygons[corner.neighbour].corners;
    if (corner.twin < theirs.first || corner.twin >= theirs.last)
      return "a neighbour lacks the shared edge";
    const Corner& twin = mesh.corners[corner.twin];
    if (twin.twin != edge || twin.neighbour != id) return "a neighbour does not point back";
    if (twin.vertex != corner.next_vertex || twin.next_vertex != corner.vertex) {
      return "a neighbour has other vertices on the shared edge";
    }
  }
  return nullptr;
}

const char* link_fault(const NavMesh& mesh, const Link& link) {
  if (!is_finite(link.from) || !is_finite(link.to)) return "an end is not a finite number";
  if (find_area(mesh.area_names, mesh.area_tags, link.area, link.tags) == Area::blocked) {
    return "its area type is unknown";
  }
  return is_amount(link.cost.value_or(0)) ? nullptr : "its cost is not a finite number from 0 up";
}

}  // namespace

std::vector<std::string> validate_structure(const NavMesh& mesh) {
  if (const char* fault = table_fault(mesh)) return {fault};
  if (!is_finite(mesh.walls.origin) || !std::ranges::all_of(mesh.walls.panels, is_sound)) {
    return {"a wall has no height, or a coordinate that is not a finite number"};
  }
  for (const PolygonId polygon : mesh.polygons.ids()) {
    if (const char* fault = polygon_fault(mesh, polygon)) {
      return {fmt::format("polygon {}: {}", polygon.value, fault)};
    }
  }
  std::set<std::string_view> names{""};
  for (const Link& link : mesh.links) {
    const char* fault =
        names.insert(link.name).second ? link_fault(mesh, link) : "it has no name of its own";
    if (fault != nullptr) return {fmt::format("link \"{}\": {}", link.name, fault)};
  }
  return {};
}

}  // namespace navkiln
