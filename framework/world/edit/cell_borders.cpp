#include "cell_borders.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/rings.hpp>
#include <navkiln/kit/portable_math.hpp>

namespace navkiln::carving {
namespace {

using BorderId = Id<struct BorderTag>;

// A stretch of line with an area type on its left, and something else on its right.
struct Border {
  VertexId from;
  VertexId to;
  Area area = Area::ground;
  std::uint32_t source = 0;
  BorderId older;  // of those that leave the same point
  bool traced = false;
};

struct Ring {
  IdRange<CornerId> corners;
  Area area = Area::ground;
  double signed_area = 0;  // negative for a hole
  std::size_t outer = 0;   // the ring that it is a hole in, or itself
};

// Joins borders into rings, and those into outlines.
class Tracer {
 public:
  Tracer(const Cells& cells, const Lattice& lattice, Memory* memory)
      : cells_(cells),
        memory_(memory),
        borders_(memory),
        newest_(cells.points.size(), memory),
        degree_(cells.points.size(), 0, memory),
        corners_(memory),
        rings_(memory),
        result_(memory) {
    borders_.reserve(2 * cells.points.size());
    corners_.reserve(2 * cells.points.size());
    rings_.reserve(4);
    result_.vertices.reserve(cells.points.size());
    for (const Cells::Point& point : cells.points) {
      result_.vertices.add({lattice.from_world(point.position)});
    }
  }

  void add(VertexId from, VertexId to, Area left, Area right, std::uint32_t source) {
    if (left == right) return;
    ++degree_[from];
    ++degree_[to];
    if (left != Area::blocked)
      newest_[from] = borders_.add({from, to, left, source, newest_[from]});
    if (right != Area::blocked) newest_[to] = borders_.add({to, from, right, source, newest_[to]});
  }

  std::optional<Outlines> run() && {
    for (const BorderId border : borders_.ids()) {
      if (!borders_[border].traced && !trace_ring(border)) return std::nullopt;
    }
    for (Ring& ring : rings_) {
      if (ring.signed_area < 0 && !find_outer_ring(ring)) return std::nullopt;
    }
    result_.corners.reserve(corners_.size());
    for (const Ring& ring : rings_) {
      if (ring.signed_area > 0) add_outline(ring);
    }
    if (!is_untangled(result_, memory_)) return std::nullopt;
    return std::move(result_);
  }

  [[nodiscard]] Vec3 position(CornerId corner) const {
    return result_.vertices[corners_[corner]].position;
  }

 private:
  // Where several leave a point, the sharpest left turn keeps to the same fan of cells.
  [[nodiscard]] BorderId after(const Border& border) const {
    const auto angle_of = [&](BorderId next) {
      const Vec3 a = cells_.points[border.from].position;
      const Vec3 b = cells_.points[border.to].position;
      const Vec3 c = cells_.points[borders_[next].to].position;
      return kit::atan2(turn(a, b, c), ground_dot(b - a, c - b));
    };
    BorderId best;
    for (BorderId next = newest_[border.to]; next.valid(); next = borders_[next].older) {
      if (borders_[next].area != border.area) continue;
      if (!best.valid() || angle_of(next) > angle_of(best)) best = next;
    }
    return best;
  }

  // A point at which a border only goes on along the same side of a shape is left out.
  bool trace_ring(BorderId first) {
    Ring ring{
        .corners = {corners_.next_id()}, .area = borders_[first].area, .outer = rings_.size()};
    BorderId at = first;
    while (!borders_[at].traced) {
      Border& border = borders_[at];
      border.traced = true;
      at = after(border);
      if (degree_[border.to] > 2 || borders_[at].source != border.source) corners_.add(border.to);
    }
    ring.corners.last = corners_.next_id();
    ring.signed_area = kit::signed_area(kit::ring_of(*this, ring.corners));
    rings_.push_back(ring);
    return at == first && ring.signed_area != 0;
  }

  bool find_outer_ring(Ring& hole) const {
    const Vec3 probe = lerp(position(hole.corners.first), position(hole.corners.first + 1), 0.5);
    double least = infinity;
    for (const Ring& ring : rings_) {
      if (ring.area != hole.area || ring.signed_area < 0 || ring.signed_area >= least) continue;
      if (kit::encloses(kit::ring_of(*this, ring.corners), probe))
        std::tie(least, hole.outer) = std::pair(ring.signed_area, ring.outer);
    }
    return least < infinity;
  }

  void add_ring(const Ring& ring) {
    const CornerId first = result_.corners.next_id();
    for (const CornerId corner : ring.corners) result_.corners.add({corners_[corner], wall});
    result_.rings.add({first, result_.corners.next_id()});
  }

  void add_outline(const Ring& outer) {
    const RingId first = result_.rings.next_id();
    add_ring(outer);
    for (const Ring& ring : rings_) {
      if (ring.signed_area < 0 && ring.outer == outer.outer) add_ring(ring);
    }
    result_.outlines.push_back(
        {RegionId(result_.outlines.size() + 1), outer.area, {first, result_.rings.next_id()}});
  }

  const Cells& cells_;
  Memory* memory_;
  Table<BorderId, Border> borders_;
  Table<VertexId, BorderId> newest_;
  Table<VertexId, std::uint32_t> degree_;
  Table<CornerId, VertexId> corners_;
  Array<Ring> rings_;
  Outlines result_;
};

}  // namespace

std::uint32_t CellBorders::stop_at(LineId line, Station station, VertexId point) const {
  if (station == cells_.lines[line].first) return first_stop_[line.value];
  return station == cells_.lines[line].last ? first_stop_[line.value + 1] - 1 : stop_of_[point];
}

template <class Visit>
void CellBorders::walk_round(const Cells::Cell& cell, const Visit& visit) const {
  for (const SideId id : cell.sides) {
    const Cells::Side& side = cells_.sides[id];
    const std::uint32_t end = stop_at(side.line, side.to, cells_.sides[cell.sides.after(id)].point);
    for (std::uint32_t stop = stop_at(side.line, side.from, side.point); stop != end;) {
      const std::uint32_t next = stop < end ? stop + 1 : stop - 1;
      visit(stop, next);
      stop = next;
    }
  }
}

CellBorders::CellBorders(const Cells& cells, Memory* memory)
    : cells_(cells),
      memory_(memory),
      stops_(memory),
      first_stop_(memory),
      stop_of_(cells.points.size(), memory) {
  stops_.reserve(cells.points.size() + 2 * cells.lines.size());
  first_stop_.reserve(cells.lines.size() + 1);
  for (const Cells::Line& line : cells.lines) {
    first_stop_.push_back(stops_.size());
    stops_.push_back({line.start});
    const std::uint32_t inner = stops_.size();
    for (VertexId point = line.newest; point.valid(); point = cells.points[point].older) {
      stops_.push_back({point});
    }
    std::sort(stops_.begin() + inner, stops_.end(), [&](const Stop& a, const Stop& b) {
      return cells.points[a.point].station < cells.points[b.point].station;
    });
    for (std::uint32_t stop = inner; stop < stops_.size(); ++stop) {
      stop_of_[stops_[stop].point] = stop;
    }
    stops_.push_back({line.end});
  }
  first_stop_.push_back(stops_.size());

  for (const Cells::Cell& cell : cells.cells) {
    if (cell.area == Area::blocked) continue;
    walk_round(cell, [&](std::uint32_t from, std::uint32_t to) {
      (from < to ? stops_[from].left : stops_[to].right) = cell.area;
    });
  }
}

std::optional<Outlines> CellBorders::outlines(const Lattice& lattice) const {
  Tracer tracer(cells_, lattice, memory_);
  for (const LineId line : cells_.lines.ids()) {
    for (std::uint32_t i = first_stop_[line.value]; i + 1 < first_stop_[line.value + 1]; ++i) {
      const auto [point, left, right] = stops_[i];
      tracer.add(point, stops_[i + 1].point, left, right, cells_.lines[line].source);
    }
  }
  return std::move(tracer).run();
}

Polygons CellBorders::polygons() const {
  Polygons polygons({}, memory_);
  polygons.vertices.resize(cells_.points.size());
  Array<VertexId> ring(memory_);
  for (const Cells::Cell& cell : cells_.cells) {
    if (cell.area == Area::blocked) continue;
    ring.clear();
    walk_round(cell,
               [&](std::uint32_t from, std::uint32_t) { ring.push_back(stops_[from].point); });
    polygons.add(ring, RegionId(1), cell.area);
  }
  return polygons;
}

}  // namespace navkiln::carving
