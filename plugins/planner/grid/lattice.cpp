#include "lattice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/error.hpp>
#include <optional>
#include <tuple>

#include "common/portals.hpp"

namespace navkiln {
namespace {

constexpr std::int64_t max_samples = 1 << 26;
constexpr double max_cells_from_origin = 1 << 30;

// The first cell whose centre is at or past a grid coordinate.
std::int32_t first_centre_from(double coordinate) {
  return static_cast<std::int32_t>(std::ceil(coordinate - 0.5));
}

// Cells in a line, from `first` up to but without `end`.
struct Run {
  std::int32_t first = 0;
  std::int32_t end = 0;

  [[nodiscard]] std::int64_t size() const { return std::int64_t{end} - first; }
};

Run rows_of(const NavMesh& mesh, const Cells& cells, PolygonId polygon) {
  Bounds bounds;
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    bounds.add(cells.from_world(mesh.start(edge)));
  }
  return {first_centre_from(bounds.low.z), first_centre_from(bounds.high.z)};
}

// A polygon owns the centres on its low edges, and not those on its high ones. Both polygons at a
// portal work out the same crossings, so no centre is lost between them or taken twice.
Run columns_of(const NavMesh& mesh, const Cells& cells, PolygonId polygon, std::int32_t row) {
  Bounds crossings;
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    Vec3 low = cells.from_world(mesh.start(edge));
    Vec3 high = cells.from_world(mesh.end(edge));
    if (high.z < low.z) std::swap(low, high);
    if (row < first_centre_from(low.z) || row >= first_centre_from(high.z)) continue;
    crossings.add(lerp(low, high, std::clamp((row + 0.5 - low.z) / (high.z - low.z), 0.0, 1.0)));
  }
  return {first_centre_from(crossings.low.x), first_centre_from(crossings.high.x)};
}

// None if there are too many, or too many rows to look through: a long sliver has little area.
std::optional<std::size_t> count_samples(const NavMesh& mesh, const Cells& cells) {
  for (const Vec3 vertex : mesh.vertices) {
    if (ground_distance({}, cells.from_world(vertex)) > max_cells_from_origin) return {};
  }
  std::int64_t all_rows = 0;
  for (const PolygonId polygon : mesh.polygons.ids())
    all_rows += rows_of(mesh, cells, polygon).size();
  if (all_rows > max_samples) return {};

  std::int64_t count = 0;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    const Run rows = rows_of(mesh, cells, polygon);
    for (std::int32_t row = rows.first; row < rows.end; ++row) {
      count += columns_of(mesh, cells, polygon, row).size();
      if (count > max_samples) return {};
    }
  }
  return static_cast<std::size_t>(count);
}

void stop_now_and_then(SampleId id, const Context& context) {
  if (id.value % 4096 == 0) context.stop_if_cancelled();
}

int reverse_of(int move) { return (move & 4) | ((move + 2) & 3); }

}  // namespace

Lattice::Lattice(const PrepareRequest& request, double cell, bool diagonals, Context& context)
    : queries_(request.queries), mesh_(request.mesh), cells_(mesh_, cell), diagonals_(diagonals) {
  sample(request.declare_memory, context);
  std::sort(samples_.begin(), samples_.end(), [](const Sample& a, const Sample& b) {
    return std::tie(a.row, a.column, a.polygon) < std::tie(b.row, b.column, b.polygon);
  });
  context.count("samples", static_cast<std::int64_t>(samples_.size()));

  const AreaCosts open{.of_area = std::vector(mesh_.area_names.size(), 1.0)};
  Corridor crossed(context.scratch());
  for (const SampleId id : samples_.ids()) {
    stop_now_and_then(id, context);
    for (const Side side : {high_x, high_z}) link_sides(id, side, open, crossed);
  }
  for (const SampleId id : diagonals ? samples_.ids() : IdRange<SampleId>{}) {
    stop_now_and_then(id, context);
    for (const Side side : {low_x, high_z}) link_diagonal(id, side, open, crossed);
  }
  find_anchors(context);
}

void Lattice::sample(const DeclareMemory& declare_memory, const Context& context) {
  const std::optional<std::size_t> count = count_samples(mesh_, cells_);
  if (!count) {
    throw Error(
        fmt::format("planner.grid: cells of {} are too small for a mesh of this size",
                    cells_.size()),
        fmt::format("raise planner.grid.cell: the planner takes up to {} cells", max_samples));
  }
  declare_memory(*count * sizeof(Sample));
  samples_.reserve(*count);
  for (const PolygonId polygon : mesh_.polygons.ids()) {
    context.stop_if_cancelled();
    const Area area = mesh_.polygons[polygon].area;
    const Run rows = rows_of(mesh_, cells_, polygon);
    for (std::int32_t row = rows.first; row < rows.end; ++row) {
      const Run columns = columns_of(mesh_, cells_, polygon, row);
      for (std::int32_t column = columns.first; column < columns.end; ++column) {
        samples_.add({.row = row, .column = column, .polygon = polygon, .area = area});
      }
    }
  }
}

// A straight walk tells which of the next cell's storeys is this one's.
void Lattice::link_sides(SampleId id, Side side, const AreaCosts& open, Corridor& crossed) {
  Sample& here = samples_[id];
  const std::int32_t column = here.column + side_dx[side];
  for (const SampleId other : samples_in(here.row + side_dz[side], column, column)) {
    SampleId& back = samples_[other].neighbours[opposite_side(side)];
    if (back.valid() || !add_move(id, other, side, open, crossed)) continue;
    here.neighbours[side] = other;
    back = id;
    return;
  }
}

// No corner is cut: both ways round by two straight moves must lead to the same sample.
void Lattice::link_diagonal(SampleId id, Side side, const AreaCosts& open, Corridor& crossed) {
  const SampleId one = samples_[id].neighbours[side];
  const SampleId other = samples_[id].neighbours[next_side(side)];
  if (!one.valid() || !other.valid()) return;
  const SampleId across = samples_[one].neighbours[next_side(side)];
  if (!across.valid() || across != samples_[other].neighbours[side]) return;
  add_move(id, across, 4 + side, open, crossed);
}

// Adds the move both ways, if one can walk it.
bool Lattice::add_move(SampleId from, SampleId to, int move, const AreaCosts& open,
                       Corridor& crossed) {
  Sample& start = samples_[from];
  Sample& end = samples_[to];
  crossed.clear();
  if (start.polygon != end.polygon &&
      !queries_.walk_straight(centre(from), centre(to), open, &crossed)) {
    return false;
  }
  start.moves |= 1 << move;
  end.moves |= 1 << reverse_of(move);
  if (std::any_of(crossed.begin(), crossed.end(), [&](CornerId portal) {
        return mesh_.polygons[mesh_.corners[portal].neighbour].area != start.area;
      })) {
    start.mixed |= 1 << move;
    end.mixed |= 1 << reverse_of(move);
  }
  return true;
}

void Lattice::find_anchors(const Context& context) {
  anchors_.resize(mesh_.corners.size());
  for (const SampleId id : samples_.ids()) {
    stop_now_and_then(id, context);
    for (const CornerId edge : mesh_.polygons[samples_[id].polygon].corners) {
      if (!mesh_.corners[edge].neighbour.valid()) continue;
      const auto gap = [&](SampleId sample) {
        return ground_distance_squared(kit::middle_of(mesh_, edge), centre(sample).position);
      };
      if (!anchors_[edge].valid() || gap(id) < gap(anchors_[edge])) anchors_[edge] = id;
    }
  }
}

IdRange<SampleId> Lattice::samples_in(std::int32_t row, std::int32_t first,
                                      std::int32_t last) const {
  auto sample = std::partition_point(samples_.begin(), samples_.end(), [&](const Sample& each) {
    return std::tie(each.row, each.column) < std::tie(row, first);
  });
  const SampleId begin(sample - samples_.begin());
  while (sample != samples_.end() && sample->row == row && sample->column <= last) ++sample;
  return {begin, SampleId(sample - samples_.begin())};
}

SampleId Lattice::nearest_in_view(const MeshPoint& point, const AreaCosts& costs) const {
  const Vec3 on_grid = cells_.from_world(point.position);
  const auto own_column = static_cast<std::int32_t>(std::floor(on_grid.x));
  const auto own_row = static_cast<std::int32_t>(std::floor(on_grid.z));
  SampleId nearest;
  double least = infinity;
  for (const std::int32_t row : {own_row, own_row - 1, own_row + 1}) {
    for (const SampleId id : samples_in(row, own_column - 1, own_column + 1)) {
      const double gap = ground_distance_squared(point.position, centre(id).position);
      if (gap >= least || !queries_.walk_straight(point, centre(id), costs, nullptr)) continue;
      least = gap;
      nearest = id;
    }
  }
  return nearest;
}

}  // namespace navkiln
