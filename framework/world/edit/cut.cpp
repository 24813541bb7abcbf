#include "cut.hpp"

#include <algorithm>
#include <navkiln/error.hpp>

#include "cell_borders.hpp"
#include "shape_checks.hpp"

namespace navkiln::carving {
namespace {

// Finds edges by their two vertices.
class EdgeFinder {
 public:
  EdgeFinder(const Polygons& polygons, Memory* memory)
      : newest_(polygons.vertices.size(), memory),
        older_(polygons.corners.size(), memory),
        end_(polygons.corners.size(), memory) {
    for (const Piece& piece : polygons.pieces) {
      for (const CornerId edge : piece.corners) {
        end_[edge] = polygons.corners[piece.corners.after(edge)];
        older_[edge] = std::exchange(newest_[polygons.corners[edge]], edge);
      }
    }
  }

  [[nodiscard]] VertexId end(CornerId edge) const { return end_[edge]; }

  [[nodiscard]] CornerId find(VertexId from, VertexId to) const {
    CornerId edge = newest_[from];
    while (edge.valid() && end_[edge] != to) edge = older_[edge];
    return edge;
  }

 private:
  Table<VertexId, CornerId> newest_;
  Table<CornerId, CornerId> older_;
  Table<CornerId, VertexId> end_;
};

// Whether each edge of the pieces is either shared or one of the outlines', and all of those are
// used.
bool fill(const Polygons& polygons, const EdgeFinder& finder, const Outlines& outlines,
          Memory* memory) {
  Table<CornerId, Area> outlined(polygons.corners.size(), Area::blocked, memory);
  for (const Outline& outline : outlines.outlines) {
    for (const IdRange<CornerId> ring : outlines.rings[outline.rings]) {
      for (const CornerId corner : ring) {
        const CornerId edge = finder.find(outlines.corners[corner].vertex,
                                          outlines.corners[ring.after(corner)].vertex);
        if (!edge.valid()) return false;
        outlined[edge] = outline.area;
      }
    }
  }
  const auto is_known = [&](Area area) {
    return std::any_of(outlines.outlines.begin(), outlines.outlines.end(),
                       [&](const Outline& outline) { return outline.area == area; });
  };
  for (const Piece& piece : polygons.pieces) {
    if (!is_known(piece.area)) return false;
    for (const CornerId edge : piece.corners) {
      const VertexId start = polygons.corners[edge];
      if (finder.find(start, finder.end(edge)) != edge) return false;
      if (outlined[edge] != piece.area && !finder.find(finder.end(edge), start).valid()) {
        return false;
      }
    }
  }
  return true;
}

// A sliver that is convex but for rounding may not: the line of a very short edge can cross it.
bool holds_its_middle(std::span<const Vec3> ring) {
  Vec3 offset;
  for (const Vec3& corner : ring) offset = offset + (corner - ring.front());
  const Vec3 middle = ring.front() + offset * (1.0 / static_cast<double>(ring.size()));
  Vec3 before = ring.back();
  return std::ranges::all_of(ring, [&](const Vec3& corner) {
    return turn(std::exchange(before, corner), corner, middle) > 0;
  });
}

// Turns pieces on the cells' points into a `Cut`.
class Assembler {
 public:
  Assembler(const CutRequest& request, const Cells& cells, const Lattice& lattice, Memory* memory)
      : perimeter_{CornerId(0), CornerId(request.perimeter.sides.size())},
        precision_(request.precision),
        cells_(cells),
        lattice_(lattice),
        memory_(memory) {}

  // Plugins work on the lattice. This tells whether their pieces are good at the true positions.
  [[nodiscard]] bool are_sound(const Polygons& polygons) const {
    if (polygons.vertices.size() < cells_.points.size()) return false;
    Array<Vec3> ring(memory_);
    ring.reserve(16);
    CornerId next(0);
    for (const Piece& piece : polygons.pieces) {
      if (piece.corners.first != next || piece.corners.last < next ||
          piece.corners.last > polygons.corners.next_id()) {
        return false;
      }
      next = piece.corners.last;
      ring.clear();
      for (const VertexId vertex : polygons.corners[piece.corners]) {
        if (!polygons.vertices.holds(vertex)) return false;
        ring.push_back(point(polygons, vertex).position);
      }
      if (!is_sound(ring)) return false;
    }
    return next == polygons.corners.next_id();
  }

  [[nodiscard]] Cut assemble(const Polygons& polygons, const EdgeFinder& finder) const {
    Cut cut;
    cut.pieces.assign(polygons.pieces.begin(), polygons.pieces.end());
    cut.points.reserve(std::min(polygons.vertices.size(), polygons.corners.size()));
    cut.sides.reserve(polygons.corners.size());
    Table<VertexId, VertexId> kept(polygons.vertices.size(), memory_);
    for (const CornerId side : polygons.corners.ids()) {
      const VertexId from = polygons.corners[side];
      const VertexId to = finder.end(side);
      if (!kept[from].valid()) kept[from] = cut.points.add(point(polygons, from));
      cut.sides.add({kept[from], finder.find(to, from), side_along(from, to)});
    }
    return cut;
  }

 private:
  // A ring that turns left at every corner needs no allowance for rounding. It winds only once if
  // the pieces add up to the outlines.
  [[nodiscard]] bool is_sound(std::span<const Vec3> ring) const {
    if (ring.size() < 3 || !precision_.is_thick(ring)) return false;
    Vec3 before = ring[ring.size() - 2];
    Vec3 corner = ring.back();
    bool turns_left = true;
    for (const Vec3& after : ring) {
      turns_left &= turn(before, corner, after) > precision_.step;
      before = std::exchange(corner, after);
    }
    return turns_left ||
           (convexity_fault(ring, precision_.epsilon) == nullptr && holds_its_middle(ring));
  }

  [[nodiscard]] CutPoint point(const Polygons& polygons, VertexId vertex) const {
    if (cells_.points.holds(vertex)) return cells_.cut_point(vertex);
    return {lattice_.to_world(polygons.vertices[vertex].position)};
  }

  // The side of the perimeter that a point starts, or lies inside. None for an inner point.
  [[nodiscard]] CornerId side_at(VertexId point) const {
    if (point.value < perimeter_.size()) return CornerId(point.value);
    if (!cells_.points.holds(point)) return {};
    const LineId line = cells_.points[point].line;
    return line.value < perimeter_.size() ? CornerId(line.value) : CornerId();
  }

  [[nodiscard]] CornerId side_along(VertexId from, VertexId to) const {
    const CornerId side = side_at(from);
    if (!side.valid()) return {};
    const bool ends_at_corner = to.value < perimeter_.size();
    return side_at(to) == (ends_at_corner ? perimeter_.after(side) : side) ? side : CornerId();
  }

  IdRange<CornerId> perimeter_;  // its sides
  const Precision& precision_;
  const Cells& cells_;
  const Lattice& lattice_;
  Memory* memory_;
};

// Rings are tested against rings, and sides against the sides that they pass.
std::uint64_t steps_to_trace(const Cells& cells) {
  const std::uint64_t count = cells.cells.size();
  return count * count / 16;
}

// Plugins cannot be stopped, so this is paid first. Clipping ears takes a ring's corners squared.
std::uint64_t steps_to_partition(const Outlines& outlines) {
  constexpr std::uint64_t for_a_corner = 200;
  std::uint64_t steps = 0;
  for (const Outline& outline : outlines.outlines) {
    std::uint64_t corners = 0;
    for (const IdRange<CornerId> ring : outlines.rings[outline.rings]) corners += ring.size();
    steps += corners * (for_a_corner + corners);
  }
  return steps;
}

}  // namespace

Cut uncut(const Perimeter& perimeter, Area area, Memory* memory) {
  Cut cut(memory);
  cut.points.reserve(perimeter.sides.size());
  cut.sides.reserve(perimeter.sides.size());
  for (const Perimeter::Side& side : perimeter.sides) {
    cut.sides.add({.point = cut.points.add(side.start), .along = cut.sides.next_id()});
  }
  cut.pieces.add({.corners = cut.sides.ids(), .area = area});
  return cut;
}

// The cells themselves are always a valid answer, but the plugins make fewer and better pieces.
std::optional<Cut> cut_sector(const CutRequest& request,
                              std::span<const Footprint* const> footprints, const CutTools& tools,
                              std::vector<std::string>& warnings) {
  const auto& [stages, areas, budget, context] = tools;
  Memory* memory = context.scratch();
  const Perimeter& perimeter = request.perimeter;
  Cells cells(perimeter, request.area, request.precision, memory);
  for (const Footprint* footprint : footprints) cells.paint(*footprint, areas, budget);

  const Area area = cells.cells.front().area;
  const auto is_alike = [&](const Cells::Cell& cell) { return cell.area == area; };
  if (std::all_of(cells.cells.begin(), cells.cells.end(), is_alike)) {
    if (area == request.area) return std::nullopt;
    return area == Area::blocked ? Cut() : uncut(perimeter, area);
  }

  budget.spend(steps_to_trace(cells));
  const Lattice lattice(perimeter.bounds);
  const CellBorders borders(cells, memory);
  const Assembler assembler(request, cells, lattice, memory);
  if (const std::optional<Outlines> outlines = borders.outlines(lattice)) {
    budget.spend(steps_to_partition(*outlines));
    try {
      const Polygons pieces = stages.run(*outlines, context);
      if (assembler.are_sound(pieces)) {
        const EdgeFinder finder(pieces, memory);
        if (fill(pieces, finder, *outlines, memory)) return assembler.assemble(pieces, finder);
      }
    } catch (const PluginError& error) {
      const std::string warning =
          std::string("a polygon was carved without the partition and merge plugins: ") +
          error.what();
      if (warnings.empty() || warnings.back() != warning) warnings.push_back(warning);
    }
  }
  const Polygons pieces = borders.polygons();
  return assembler.assemble(pieces, EdgeFinder(pieces, memory));
}

}  // namespace navkiln::carving
