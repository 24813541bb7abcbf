#include "cells.hpp"

#include <algorithm>
#include <navkiln/error.hpp>
#include <navkiln/reserved_tags.hpp>

namespace navkiln::carving {
namespace {

// A corner that is outside a line by at most this many steps counts as on it. A step is measured
// along an axis, so a diagonal one is longer.
constexpr double on_line = 1.5;

// Of the budget, for making a cell's side and later tracing it.
constexpr std::size_t steps_for_a_side = 20;
// For fetching a cell's corners, which lie far apart in memory when there are many.
constexpr std::size_t steps_for_a_visit = 30;

bool overlap_on_ground(const Bounds& a, const Bounds& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

bool repaints(const Shape& mark, Area under, const AreaTable& areas) {
  return mark.sets_type && (areas.tags(under).empty() || !areas.tags(under).contains(no_flags_tag));
}

// Whether the shape would change ground of that area type.
bool changes(const Shape& shape, Area under, const AreaTable& areas) {
  if (under == Area::blocked || under == shape.area) return false;
  return shape.area == Area::blocked ||
         (repaints(shape, under, areas) && areas.name(under) != areas.name(shape.area)) ||
         !std::ranges::includes(areas.tags(under), areas.tags(shape.area));
}

Area painted(const Shape& shape, Area under, AreaTable& areas) {
  if (shape.area == Area::blocked || (shape.sets_type && areas.tags(under).empty())) {
    return shape.area;
  }
  const std::string name = areas.name(repaints(shape, under, areas) ? shape.area : under);
  Tags tags = areas.tags(under);
  tags.insert(areas.tags(shape.area).begin(), areas.tags(shape.area).end());
  const Area area = areas.find_or_add(name, tags);
  if (area != Area::blocked) return area;
  throw Error("where these marks overlap, they make a 256th combination of area type and tags",
              "a world has at most 255 at a time, so nothing was changed; use fewer tags");
}

}  // namespace

Cells::Cells(const Perimeter& perimeter, Area area, const Precision& precision, Memory* memory)
    : points(memory),
      lines(memory),
      sides(memory),
      cells(memory),
      perimeter_(perimeter),
      precision_(precision),
      distances_(memory),
      ring_(memory) {
  points.reserve(48);
  lines.reserve(32);
  sides.reserve(192);
  cells.reserve(16);
  distances_.reserve(32);
  ring_.reserve(32);
  for (const auto& [start, seam, ruler, from, to] : perimeter.sides) {
    const VertexId here = points.add({start.position});
    const VertexId next(points.size() % perimeter.sides.size());
    const LineId line = lines.add(from < to ? Line{ruler, here, next, from, to, sources_++}
                                            : Line{ruler, next, here, to, from, sources_++});
    sides.add({here, line, from, to});
  }
  cells.push_back({sides.ids(), area, perimeter.bounds});
}

void Cells::paint(const Footprint& footprint, AreaTable& areas, Budget& budget) {
  const Shape& shape = *footprint.shape;
  const std::size_t plane_count = shape.sides.size() + footprint.limits.size();
  const auto plane = [&](std::size_t i) -> const HalfPlane& {
    return i < shape.sides.size() ? shape.sides[i] : footprint.limits[i - shape.sides.size()];
  };
  const std::size_t old_sides = sides.size();
  budget.spend(cells.size());
  for (std::size_t cell = 0, count = cells.size(); cell < count; ++cell) {
    if (!overlap_on_ground(cells[cell].bounds, shape.bounds)) continue;
    budget.spend(steps_for_a_visit);
    bool covered = changes(shape, cells[cell].area, areas);
    for (std::size_t i = 0; covered && i < plane_count; ++i) {
      budget.spend(2);
      covered = reaches_into(cells[cell], plane(i));
    }
    for (std::uint32_t i = 0; covered && i < plane_count; ++i) {
      budget.spend(cells[cell].sides.size());
      covered = trim(cell, plane(i), sources_ + i);
    }
    if (covered) cells[cell].area = painted(shape, cells[cell].area, areas);
  }
  budget.spend(steps_for_a_side * (sides.size() - old_sides));
  sources_ += plane_count;
}

bool Cells::divide(const HalfPlane& plane) {
  trim(0, plane, sources_++);
  return cells.size() > 1;
}

Perimeter Cells::perimeter_of(const Cell& cell, Seam divider) const {
  Perimeter perimeter;
  perimeter.bounds = cell.bounds;
  for (const auto& [point, line, from, to] : sides[cell.sides]) {
    const Seam seam =
        line.value < perimeter_.sides.size() ? perimeter_.sides[line.value].seam : divider;
    perimeter.sides.push_back({cut_point(point), seam, lines[line].ruler, from, to});
  }
  return perimeter;
}

CutPoint Cells::cut_point(VertexId point) const {
  if (point.value < perimeter_.sides.size()) return perimeter_.sides[point.value].start;
  const auto& [position, line, station, older] = points[point];
  if (line.value >= perimeter_.sides.size()) return {position};
  return {.position = position, .place = {perimeter_.sides[line.value].seam, station}};
}

bool Cells::reaches_into(const Cell& cell, const HalfPlane& plane) const {
  for (const SideId side : cell.sides) {
    if (plane.distance_to(position(side)) < -precision_.epsilon) return true;
  }
  return false;
}

// Makes a new cell of what lies outside the plane. Returns whether anything lies inside. Where a
// part would be too thin, the plane moves outward until it is not.
bool Cells::trim(std::size_t cell, HalfPlane plane, std::uint32_t source) {
  const IdRange<SideId> ring = cells[cell].sides;
  distances_.resize(ring.size());
  const auto distance = [&](SideId side) -> double& {
    return distances_[side.value - ring.first.value];
  };
  const auto is_inside = [&](SideId side) { return distance(side) < -precision_.epsilon; };
  for (double shift = precision_.step;; plane.offset += shift, shift *= 2) {
    SideId outermost = ring.first;
    bool any_inside = false;
    for (const SideId side : ring) {
      distance(side) = plane.distance_to(position(side));
      if (distance(side) > distance(outermost)) outermost = side;
      any_inside |= is_inside(side);
    }
    if (!any_inside || distance(outermost) <= on_line * precision_.step) return any_inside;

    SideId first = outermost;
    SideId last = outermost;
    while (!is_inside(ring.before(first))) first = ring.before(first);
    while (!is_inside(ring.after(last))) last = ring.after(last);
    const Crossing leaves = crossing(ring.before(first), plane, false, distance(first));
    const Crossing returns = crossing(last, plane, true, distance(last));
    if (is_sound_part(ring, leaves, returns) && is_sound_part(ring, returns, leaves)) {
      split(cell, leaves, returns, source);
      return true;
    }
  }
}

// Worked out from the whole line, so that the cells on both sides of it find the same station.
Cells::Crossing Cells::crossing(SideId side, const HalfPlane& plane, bool starts_outside,
                                double outer_distance) const {
  const auto [point, line, from, to] = sides[side];
  const Station outer = starts_outside ? from : to;
  const Ruler& ruler = lines[line].ruler;
  const double rise = ground_dot(plane.outward, ruler.step);
  if (outer_distance <= on_line * precision_.step || rise == 0) return {side, outer};

  constexpr double rounding = 1e-4;  // of a step, so that an exact hit does not go on to the next
  const double exact = -plane.distance_to(ruler.start) / rise;
  const double station = rise > 0 ? std::ceil(exact - rounding) : std::floor(exact + rounding);
  // Never the inner end: the last station stands for its line's end, up to half a step away.
  const Station inner = starts_outside ? to : from;
  const Station innermost = inner < outer ? inner + 1 : inner - 1;
  return {side, static_cast<Station>(std::clamp<double>(station, std::min(outer, innermost),
                                                        std::max(outer, innermost)))};
}

Vec3 Cells::place_of(Crossing crossing, IdRange<SideId> ring) const {
  const Side& side = sides[crossing.side];
  if (crossing.station == side.from) return position(crossing.side);
  if (crossing.station == side.to) return position(ring.after(crossing.side));
  return lines[side.line].ruler.at(crossing.station);
}

// Whether the part of a ring from one crossing round to the other would make a good cell.
bool Cells::is_sound_part(IdRange<SideId> ring, Crossing first, Crossing last) {
  ring_.assign(1, place_of(first, ring));
  for (SideId side = first.side; side != last.side;) {
    side = ring.after(side);
    ring_.push_back(position(side));
  }
  ring_.push_back(place_of(last, ring));
  const double shortest = precision_.step / 4;
  return ground_distance_squared(ring_.front(), ring_.back()) >= shortest * shortest &&
         precision_.is_thick(ring_);
}

void Cells::split(std::size_t cell, Crossing leaves, Crossing returns, std::uint32_t source) {
  const Cell whole = cells[cell];
  const VertexId start = point_at(leaves, whole.sides);
  const VertexId end = point_at(returns, whole.sides);
  const Ruler ruler(points[start].position, points[end].position, precision_.step);
  const LineId chord = lines.add({ruler, start, end, 0, ruler.last, source});
  cells.push_back(part_of(whole, leaves, start, returns, {end, chord, ruler.last, 0}));
  cells[cell] = part_of(whole, returns, end, leaves, {start, chord, 0, ruler.last});
}

VertexId Cells::point_at(Crossing crossing, IdRange<SideId> ring) {
  const Side& side = sides[crossing.side];
  if (crossing.station == side.from) return side.point;
  if (crossing.station == side.to) return sides[ring.after(crossing.side)].point;
  Line& line = lines[side.line];
  for (VertexId point = line.newest; point.valid(); point = points[point].older) {
    if (points[point].station == crossing.station) return point;
  }
  line.newest =
      points.add({line.ruler.at(crossing.station), side.line, crossing.station, line.newest});
  return line.newest;
}

Cells::Cell Cells::part_of(const Cell& whole, Crossing first, VertexId start, Crossing last,
                           Side chord) {
  Cell part{.sides = {sides.next_id()}, .area = whole.area};
  const auto add = [&](const Side side) {
    if (side.from == side.to) return;
    sides.add(side);
    part.bounds.add(points[side.point].position);
  };
  const IdRange<SideId> ring = whole.sides;
  add({start, sides[first.side].line, first.station, sides[first.side].to});
  for (SideId side = ring.after(first.side); side != last.side; side = ring.after(side)) {
    add(sides[side]);
  }
  add({sides[last.side].point, sides[last.side].line, sides[last.side].from, last.station});
  add(chord);
  part.sides.last = sides.next_id();
  return part;
}

}  // namespace navkiln::carving
