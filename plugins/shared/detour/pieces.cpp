#include "pieces.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/clipping.hpp>
#include <navkiln/kit/geometry/rings.hpp>
#include <utility>

#include "format.hpp"

namespace navkiln::detour {
namespace {

// Less than this share of an area is rounding error along a straight run of corners.
constexpr double least_share = 1e-7;

// What lies to the left of the line from `from` to `to`.
Triangles left_of(const Triangles& triangles, Vec3 from, Vec3 to) {
  Triangles kept;
  std::vector<Vec3> outline;
  std::vector<Vec3> spare;
  for (const auto& triangle : triangles) {
    outline.assign(triangle.begin(), triangle.end());
    kit::clip(outline, spare, [&](Vec3 point) { return -turn(from, to, point); });
    const double least = least_share * turn(triangle[0], triangle[1], triangle[2]);
    for (std::size_t i = 2; i < outline.size(); ++i) {
      if (turn(outline[0], outline[i - 1], outline[i]) > least) {
        kept.push_back({outline[0], outline[i - 1], outline[i]});
      }
    }
  }
  return kept;
}

// The height of the detail at a point of its border.
double border_height(const Triangles& detail, Vec3 point) {
  double least = infinity;
  double height = point.y;
  for (const auto& triangle : detail) {
    const Vec3 nearest = kit::nearest_on_border(triangle, point);
    if (ground_distance_squared(point, nearest) >= least) continue;
    least = ground_distance_squared(point, nearest);
    height = nearest.y;
  }
  return height;
}

}  // namespace

Pieces::Pieces(const NavMesh& mesh, Vec3 origin, double scale) : mesh_(&mesh) {
  const auto place = [&](Vec3 point) { return (point - origin) * scale; };
  for (const Vec3& vertex : mesh.vertices) vertices_.add(place(vertex));
  for (const PolygonId polygon : mesh.polygons.ids()) {
    of_.add({pieces_.next_id()});
    Piece& piece = pieces_.emplace_back(Piece{polygon});
    for (const CornerId corner : mesh.polygons[polygon].corners) {
      piece.ring.push_back({mesh.corners[corner].vertex, corner});
    }
    for (const TriangleId triangle : mesh.surface.of_polygon[polygon]) {
      const auto [a, b, c] = mesh.surface.corners(triangle);
      piece.detail.push_back({place(a), place(b), place(c)});
    }
  }
}

void Pieces::cut_along(Axis axis, Lines lines, double snap) {
  for (Vec3& vertex : vertices_) {
    const double nearest = lines.at(lines.band(vertex.*axis + lines.spacing / 2));
    if (std::abs(vertex.*axis - nearest) <= snap) vertex.*axis = nearest;
  }
  // What lies beyond a cut is appended, and has its turn later.
  for (PieceId piece(0); pieces_.holds(piece); piece = piece + 1) {
    split(piece, axis, lines.at(lines.band(bounds(piece).low.*axis + snap) + 1), 0);
  }
}

// Halving does not help where many triangles fan out from one point, so it stops at tiny pieces.
void Pieces::cut_dense_detail(std::size_t most_triangles) {
  constexpr int most_halvings = 16;
  for (int round = 0; round < most_halvings; ++round) {
    for (const PieceId piece : pieces_.ids()) {
      if (pieces_[piece].detail.size() <= most_triangles) continue;
      const Bounds box = bounds(piece);
      const Axis axis = box.size().x > box.size().z ? &Vec3::x : &Vec3::z;
      split(piece, axis, lerp(box.low, box.high, 0.5).*axis, box.size().*axis / 20);
    }
  }
}

void Pieces::cut_to_six_corners() {
  for (const PieceId piece : pieces_.ids()) {
    while (pieces_[piece].ring.size() > most_corners) cut_off_corners(piece);
  }
}

Bounds Pieces::bounds(PieceId piece) const {
  Bounds box;
  for (const Piece::Edge& edge : pieces_[piece].ring) box.add(vertices_[edge.start]);
  return box;
}

double Pieces::ground_area(PieceId piece, std::size_t first, std::size_t corners) const {
  const auto position = [&](CornerId index) { return corner(piece, first + index.value); };
  return kit::signed_area(
      kit::CornerRing<decltype(position)>{{CornerId(0), CornerId(corners)}, position});
}

Pieces::Twin Pieces::twin(PieceId piece, std::size_t edge) const {
  const auto& ring = pieces_[piece].ring;
  const CornerId source = ring[edge].source;
  const Corner across = source.valid() ? mesh_->corners[source]  //
                                       : Corner{.neighbour = pieces_[piece].source};
  if (!across.neighbour.valid()) return {};
  const VertexId end = ring[(edge + 1) % ring.size()].start;
  for (const PieceId other : of_[across.neighbour]) {
    const auto& back = pieces_[other].ring;
    for (std::size_t i = 0; i < back.size(); ++i) {
      if (back[i].start == end && back[i].source == across.twin &&
          back[(i + 1) % back.size()].start == ring[edge].start) {
        return {other, i};
      }
    }
  }
  return {};
}

// A corner within `tolerance` of the line serves as an end of the cut.
void Pieces::split(PieceId piece, Axis axis, double place, double tolerance) {
  const Bounds box = bounds(piece);
  if (box.low.*axis >= place - tolerance || box.high.*axis <= place + tolerance) return;
  const auto side = [&](std::size_t index) {
    const double offset = corner(piece, index).*axis - place;
    return static_cast<int>(offset > tolerance) - static_cast<int>(offset < -tolerance);
  };
  const auto size = [&] { return pieces_[piece].ring.size(); };
  for (std::size_t i = 0; i < size(); ++i) {
    if (side(i) * side(i + 1) >= 0) continue;
    const Vec3 a = corner(piece, i);
    const Vec3 b = corner(piece, i + 1);
    Vec3 point = lerp(a, b, (place - a.*axis) / (b.*axis - a.*axis));
    point.*axis = place;
    add_corner(piece, i, point);
  }
  std::size_t first = 0;
  while (side(first) > 0 || side(first + 1) <= 0) ++first;
  std::size_t corners = 3;
  while (side(first + corners - 1) > 0) ++corners;
  cut_off(piece, first, corners);
}

void Pieces::add_corner(PieceId piece, std::size_t edge, Vec3 point) {
  point.y = border_height(pieces_[piece].detail, point);
  const VertexId vertex = vertices_.add(point);
  for (const Twin& side : {Twin{piece, edge}, twin(piece, edge)}) {
    if (!side.piece.valid()) continue;
    auto& ring = pieces_[side.piece].ring;
    ring.insert(ring.begin() + side.edge + 1, {vertex, ring[side.edge].source});
  }
}

// So many corners from `first` on become a new piece.
void Pieces::cut_off(PieceId piece, std::size_t first, std::size_t corners) {
  const Vec3 start = corner(piece, first);
  const Vec3 end = corner(piece, first + corners - 1);
  Piece& rest = pieces_[piece];
  std::rotate(rest.ring.begin(), rest.ring.begin() + first, rest.ring.end());
  Piece part{rest.source,
             {rest.ring.begin(), rest.ring.begin() + corners},
             left_of(rest.detail, end, start)};
  part.ring.back().source = {};
  rest.ring.erase(rest.ring.begin() + 1, rest.ring.begin() + corners - 1);
  rest.ring.front().source = {};
  rest.detail = left_of(rest.detail, start, end);
  of_[part.source].push_back(pieces_.next_id());
  pieces_.push_back(std::move(part));
}

// Takes off as many corners as may be, along the shortest cut that leaves area on each side.
void Pieces::cut_off_corners(PieceId piece) {
  const std::size_t size = pieces_[piece].ring.size();
  const double whole = ground_area(piece, 0, size);
  for (std::size_t corners = most_corners; corners >= 3; --corners) {
    std::size_t best = size;
    double shortest = infinity;
    for (std::size_t first = 0; first < size; ++first) {
      const double area = ground_area(piece, first, corners);
      const double cut = ground_distance(corner(piece, first), corner(piece, first + corners - 1));
      if (std::min(area, whole - area) > least_share * whole && cut < shortest) {
        best = first;
        shortest = cut;
      }
    }
    if (best < size) return cut_off(piece, best, corners);
  }
  cut_off(piece, 0, most_corners);  // a sliver of no area, which still joins its neighbours
}

}  // namespace navkiln::detour
