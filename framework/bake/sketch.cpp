#include "sketch.hpp"

#include <algorithm>
#include <queue>
#include <set>
#include <span>
#include <tuple>

#include "mesh_builder.hpp"

namespace navkiln {
namespace {

using Role = Diagram::Role;

Vec3 corner_of(int x, std::int32_t height, int z, Side corner) {
  return {static_cast<double>(x + corner_dx[corner]), static_cast<double>(height),
          static_cast<double>(z + corner_dz[corner])};
}

Role role_of(Area before, Area after) {
  if (after == Area::blocked) return Role::removed;
  if (before == Area::blocked) return Role::added;
  return Role::floor;
}

void add_face(std::span<const Vec3> ring, Area area, Diagram::Face face, double measure,
              Sketch& sketch) {
  std::vector<VertexId> ids;
  for (const Vec3& point : ring) ids.push_back(sketch.faces.vertices.add(point));
  add_polygon(sketch.faces, ids, area);
  sketch.diagram.faces.add(face);
  sketch.measures.add(measure);
}

// In cells, from the nearest floor that lacks a link. Diagonal steps count as one and a half.
Table<FloorId, double> wall_distances(const OpenField& field) {
  using Visit = std::pair<double, FloorId>;
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> open;
  Table<FloorId, double> distances;
  distances.resize(field.size(), infinity);
  const auto reach = [&](FloorId floor, double distance) {
    if (floor == no_floor || distance >= distances[floor]) return;
    distances[floor] = distance;
    open.emplace(distance, floor);
  };
  for (const FloorId floor : field.floors()) {
    if (std::ranges::count(field.neighbours[floor], no_floor) > 0) reach(floor, 1);
  }
  while (!open.empty()) {
    const auto [distance, floor] = open.top();
    open.pop();
    for (const Side side : all_sides) {
      const FloorId beside = field.neighbours[floor][side];
      reach(beside, distance + 1);
      reach(field.neighbours[beside][next_side(side)], distance + 1.5);
    }
  }
  return distances;
}

}  // namespace

void append(const Sketch& part, Sketch& whole) {
  std::vector<Vec3> ring;
  for (const PolygonId id : part.faces.polygons.ids()) {
    const Polygon& polygon = part.faces.polygons[id];
    ring.clear();
    for (const CornerId corner : polygon.corners) ring.push_back(part.faces.start(corner));
    add_face(ring, polygon.area, part.diagram.faces[id], part.measures[id], whole);
  }
  for (const auto lines : {&Diagram::walls, &Diagram::portals}) {
    const auto& more = part.diagram.*lines;
    (whole.diagram.*lines).insert((whole.diagram.*lines).end(), more.begin(), more.end());
  }
}

Sketch sketch_mesh(std::string step, const NavMesh& mesh, const MeshChanges& changes) {
  Sketch sketch{.step = std::move(step), .faces = mesh};
  auto& faces = sketch.diagram.faces;
  faces.resize(mesh.polygons.size());
  sketch.measures.resize(mesh.polygons.size());
  for (const auto& [polygon, name] : changes.areas) faces[polygon].role = Role::changed;
  for (const auto& [name, values] : changes.attributes) {
    for (const auto& [polygon, value] : values) faces[polygon].role = Role::changed;
  }
  for (const PolygonId polygon : changes.dropped) faces[polygon].role = Role::removed;
  for (const CornerId edge : mesh.corners.ids()) {
    const CornerId twin = mesh.corners[edge].twin;
    if (twin < edge) continue;
    (twin.valid() ? sketch.diagram.portals : sketch.diagram.walls)
        .push_back({mesh.start(edge), mesh.end(edge)});
  }
  return sketch;
}

TileSketcher::TileSketcher(const Tile& tile, const Bounds& window, bool measures)
    : tile_(tile),
      window_{tile.from_world({window.low.x, -infinity, window.low.z}),
              tile.from_world({window.high.x, infinity, window.high.z})},
      measures_(measures) {}

bool TileSketcher::sees_anything() const {
  return window_.touches(
      {corner_of(0, 0, 0, low_x), corner_of(tile_.width, 0, tile_.depth, low_x)});
}

bool TileSketcher::sees(int x, int z) const {
  return tile_.in_core(x, z) &&
         window_.touches({corner_of(x, 0, z, low_x), corner_of(x, 0, z, high_x)});
}

bool TileSketcher::sees(const Piece& piece, const Polygons& polygons) const {
  Bounds box;
  for (const CornerId corner : piece.corners) box.add(polygons.position(corner));
  return window_.touches(box);
}

struct TileSketcher::Square {
  int z = 0;
  std::int32_t height = 0;
  int x = 0;
  Area area = Area::ground;
  Diagram::Face face;
  double measure = 0;
};

// Equal squares in a row become one face, which keeps a large level's sketches small.
void TileSketcher::add_squares(std::vector<Square> squares, Sketch& sketch) const {
  std::erase_if(squares, [&](const Square& square) { return !sees(square.x, square.z); });
  std::sort(squares.begin(), squares.end(), [](const Square& a, const Square& b) {
    return std::tie(a.z, a.height, a.x) < std::tie(b.z, b.height, b.x);
  });
  const auto breaks_row = [](const Square& a, const Square& b) {
    return a.z != b.z || a.height != b.height || a.x + 1 != b.x || a.area != b.area ||
           a.face != b.face || a.measure != b.measure;
  };
  for (auto first = squares.begin(); first != squares.end();) {
    const auto last =
        std::min(std::adjacent_find(first, squares.end(), breaks_row), squares.end() - 1);
    std::array<Vec3, 4> ring;
    for (const Side corner : all_sides) {
      const int x = corner_dx[corner] == 0 ? first->x : last->x;
      ring[corner] = tile_.to_world(corner_of(x, first->height, first->z, corner));
    }
    add_face(ring, first->area == Area::blocked ? Area::ground : first->area, first->face,
             first->measure, sketch);
    first = last + 1;
  }
}

// Where links are missing: a step that is too high closes a way without removing any floor.
void TileSketcher::add_walls(const OpenField& field, Sketch& sketch) const {
  for (const FloorId floor : field.floors()) {
    const auto [x, z] = field.cell[floor];
    if (!field.walkable(floor) || !sees(x, z)) continue;
    for (const Side side : all_sides) {
      if (field.neighbours[floor][side] != no_floor) continue;
      sketch.diagram.walls.push_back(
          {tile_.to_world(corner_of(x, field.height[floor], z, side)),
           tile_.to_world(corner_of(x, field.height[floor], z, next_side(side)))});
    }
  }
}

void TileSketcher::add_line(Vec3 from, Vec3 to, bool is_wall, Sketch& sketch) const {
  Bounds box{from, from};
  box.add(to);
  if (!window_.touches(box)) return;
  (is_wall ? sketch.diagram.walls : sketch.diagram.portals)
      .push_back({tile_.to_world(from), tile_.to_world(to)});
}

Sketch& TileSketcher::begin(std::string step) {
  return sketches_.emplace_back(Sketch{.step = std::move(step)});
}

void TileSketcher::spans(std::string step, const SolidField& field, const SpanAreas& areas) {
  const bool is_first = sketches_.empty();
  if (is_first) span_areas_ = areas;
  std::vector<Square> squares;
  for (int z = 0; z < tile_.depth; ++z) {
    for (int x = 0; x < tile_.width; ++x) {
      for (const SpanId span : field.column(tile_.column(x, z))) {
        const bool was_out = span_areas_[span] == Area::blocked && areas[span] == Area::blocked;
        if (was_out && !is_first) continue;
        const Role role = was_out ? Role::steep : role_of(span_areas_[span], areas[span]);
        const Span& solid = field.spans[span];
        const double thickness = (solid.top - solid.bottom) * tile_.grid.cell_height;
        squares.push_back({z, solid.top, x, areas[span], {role}, measures_ ? thickness : 0});
      }
    }
  }
  add_squares(std::move(squares), begin(std::move(step)));
  span_areas_ = areas;
}

void TileSketcher::floors(std::string step, const OpenField& field) {
  floor_areas_.resize(field.size(), Area::ground);
  std::vector<Square> squares;
  for (const FloorId floor : field.floors()) {
    if (floor_areas_[floor] == Area::blocked && !field.walkable(floor)) continue;
    const Role role = role_of(floor_areas_[floor], field.area[floor]);
    const auto [x, z] = field.cell[floor];
    squares.push_back({z, field.height[floor], x, field.area[floor], {role}});
  }
  Sketch& sketch = begin(std::move(step));
  add_squares(std::move(squares), sketch);
  add_walls(field, sketch);
  floor_areas_ = field.area;
}

void TileSketcher::distances(const OpenField& field) {
  const Table<FloorId, double> cells = wall_distances(field);
  std::vector<Square> squares;
  for (const FloorId floor : field.floors()) {
    if (!field.walkable(floor)) continue;
    const auto [x, z] = field.cell[floor];
    squares.push_back(
        {z, field.height[floor], x, Area::ground, {}, cells[floor] * tile_.grid.cell});
  }
  add_squares(std::move(squares), begin(distance_step));
}

void TileSketcher::regions(std::string step, const OpenField& field, const Regions& regions) {
  if (measures_) distances(field);
  // Each tile starts at another colour.
  const auto shift = static_cast<std::uint32_t>(tile_.x * 7 + tile_.z * 13) % 251;
  std::vector<Square> squares;
  for (const FloorId floor : field.floors()) {
    const RegionId region = regions.of_floor[floor];
    if (region == no_region) continue;
    const auto [x, z] = field.cell[floor];
    squares.push_back({z, field.height[floor], x, Area::ground, {.group = region.value + shift}});
  }
  add_squares(std::move(squares), regions_);
  append(regions_, begin(std::move(step)));
}

void TileSketcher::outlines(std::string step, const Outlines& outlines) {
  Sketch& sketch = begin(std::move(step));
  append(regions_, sketch);
  for (const IdRange<CornerId> ring : outlines.rings) {
    for (const CornerId corner : ring) {
      add_line(outlines.position(corner), outlines.position(ring.after(corner)),
               outlines.corners[corner].across == wall, sketch);
    }
  }
}

void TileSketcher::polygons(std::string step, const Polygons& polygons) {
  Sketch& sketch = begin(std::move(step));
  for (const Piece& piece : polygons.pieces) {
    if (!sees(piece, polygons)) continue;
    std::vector<Vec3> ring;
    for (const CornerId id : piece.corners) ring.push_back(tile_.to_world(polygons.position(id)));
    add_face(ring, piece.area, {}, 0, sketch);
  }
  add_edges(polygons, sketch);
}

void TileSketcher::surface(std::string step, const Surface& surface, const Polygons& polygons) {
  Sketch& sketch = begin(std::move(step));
  for (const PolygonId polygon : polygons.pieces.ids()) {
    if (!sees(polygons.pieces[polygon], polygons)) continue;
    for (const TriangleId triangle : surface.of_polygon[polygon]) {
      std::array<Vec3, 3> ring = surface.corners(triangle);
      for (Vec3& point : ring) point = tile_.to_world(point);
      add_face(ring, polygons.pieces[polygon].area, {}, 0, sketch);
      for (std::size_t i = 0; i < 3; ++i) {
        sketch.diagram.portals.push_back({ring[i], ring[(i + 1) % 3]});
      }
    }
  }
  add_edges(polygons, sketch);
}

// An edge along the tile's border is drawn lightly, since the surface goes on there as a rule.
void TileSketcher::add_edges(const Polygons& polygons, Sketch& sketch) const {
  std::set<std::pair<VertexId, VertexId>> edges;
  for (const Piece& piece : polygons.pieces) {
    for (const CornerId corner : piece.corners) {
      edges.emplace(polygons.corners[corner], polygons.corners[piece.corners.after(corner)]);
    }
  }
  for (const auto& [from, to] : edges) {
    const Vec3 a = polygons.vertices[from].position;
    const Vec3 b = polygons.vertices[to].position;
    const bool on_border = (a.x == b.x && (a.x == tile_.halo || a.x == tile_.width - tile_.halo)) ||
                           (a.z == b.z && (a.z == tile_.halo || a.z == tile_.depth - tile_.halo));
    add_line(a, b, !on_border && !edges.contains({to, from}), sketch);
  }
}

}  // namespace navkiln
