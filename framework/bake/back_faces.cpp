#include "back_faces.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

namespace navkiln {
namespace {

constexpr Slope upright = 9000;

bool is_sampled(int cell) { return cell % BackFace::spacing == 0; }

bool faces_up(const Span& span) { return span.tread_slope < upright; }

// The way up from inside a solid passes more tops than undersides.
bool is_in_a_solid(std::span<const Span> above) {
  return std::ranges::count_if(above, faces_up) >
         std::ranges::count_if(above, [](const Span& span) { return span.tread_slope > upright; });
}

// The open space above a span.
struct Gap {
  std::int32_t floor = 0;
  std::int32_t ceiling = 0;
};

class Inspector {
 public:
  Inspector(const FilterRequest& request, const SpanAreas& areas)
      : tile_(request.tile), agent_(request.agent), field_(request.field), areas_(areas) {}

  [[nodiscard]] std::optional<BackFace::Kind> kind_of(SpanId id, int x, int z) const {
    const IdRange<SpanId> column = field_.column(tile_.column(x, z));
    const std::int32_t top = field_.spans[id].top;
    const std::int32_t ceiling = field_.ceiling(id, column);
    if (ceiling - top < agent_.height || areas_[id] != Area::blocked) return {};
    const bool on_row = is_sampled(tile_.z + z);
    const bool on_column = is_sampled(tile_.x + x);
    const auto is_seam = [&](Side side) {
      // Most often the same face goes on beside it, as the same span of that column.
      const IdRange<SpanId> beside =
          field_.column(tile_.column(x + side_dx[side], z + side_dz[side]));
      const SpanId same = beside.first + (id.value - column.first.value);
      if (same < beside.last && field_.spans[same].top == top && areas_[same] == Area::blocked) {
        return false;
      }
      return leads_to_a_floor({top, ceiling}, x, z, side);
    };
    if ((on_row && (is_seam(low_x) || is_seam(high_x))) ||
        (on_column && (is_seam(low_z) || is_seam(high_z)))) {
      return BackFace::Kind::seam;
    }
    if (!on_row || !on_column) return {};
    if (std::ranges::any_of(spans(column.first, id + 1), faces_up)) {
      const bool is_low = id != column.first && faces_up(field_.spans[SpanId(id.value - 1)]) &&
                          top - field_.spans[SpanId(id.value - 1)].top < agent_.height &&
                          !is_in_a_solid(spans(id + 1, column.last));
      return is_low ? BackFace::Kind::low : BackFace::Kind::ceiling;
    }
    if (std::ranges::any_of(spans(id + 1, column.last), faces_up)) return {};
    return BackFace::Kind::alone;
  }

 private:
  [[nodiscard]] std::span<const Span> spans(SpanId first, SpanId last) const {
    return field_.spans[IdRange<SpanId>{first, last}];
  }

  // The floor must go on as far as the halo does, or it may be just the top of a lamp or a beam.
  [[nodiscard]] bool leads_to_a_floor(Gap gap, int x, int z, Side side) const {
    for (int away = 1; away <= tile_.halo; ++away) {
      if (!step_into(tile_.column(x + away * side_dx[side], z + away * side_dz[side]), gap)) {
        return false;
      }
    }
    return true;
  }

  // Moves `gap` to the column's floor within climb, if it has one that is inside no solid.
  bool step_into(std::size_t index, Gap& gap) const {
    const IdRange<SpanId> column = field_.column(index);
    // From the top, since most back faces are the highest ceilings.
    for (SpanId id = column.last; id != column.first;) {
      const Span& span = field_.spans[SpanId(--id.value)];
      if (span.top < gap.floor - agent_.climb) break;
      if (span.slope > agent_.slope || span.top > gap.floor + agent_.climb) continue;
      if (areas_[id] == Area::blocked) continue;
      const Gap from = std::exchange(gap, {span.top, field_.ceiling(id, column)});
      const std::int32_t room =
          std::min(from.ceiling, gap.ceiling) - std::max(from.floor, gap.floor);
      return room >= agent_.height && !is_in_a_solid(spans(id + 1, column.last));
    }
    return false;
  }

  const Tile& tile_;
  const GridAgent& agent_;
  const SolidField& field_;
  const SpanAreas& areas_;
};

}  // namespace

std::vector<BackFace> find_back_faces(const FilterRequest& request, const SpanAreas& areas) {
  const Tile& tile = request.tile;
  const Inspector inspector(request, areas);
  const int least_slope = 2 * upright - request.agent.slope;
  std::vector<BackFace> found;
  int first_sampled = tile.halo;
  while (!is_sampled(tile.x + first_sampled)) ++first_sampled;
  for (int z = tile.halo; z < tile.depth - tile.halo; ++z) {
    const bool on_row = is_sampled(tile.z + z);
    const int stride = on_row ? 1 : BackFace::spacing;
    for (int x = on_row ? tile.halo : first_sampled; x < tile.width - tile.halo; x += stride) {
      for (const SpanId id : request.field.column(tile.column(x, z))) {
        const Span& span = request.field.spans[id];
        if (span.slope < least_slope) continue;
        if (const std::optional<BackFace::Kind> kind = inspector.kind_of(id, x, z)) {
          found.push_back({tile.to_world({x + 0.5, 1.0 * span.top, z + 0.5}), *kind});
        }
      }
    }
  }
  return found;
}

std::vector<BackFaceRow> in_rows(std::vector<BackFace> back_faces, double cell) {
  std::ranges::stable_sort(back_faces, {}, [](const BackFace& back) {
    return std::tuple(back.kind, back.place.y, back.place.z, back.place.x);
  });
  std::vector<BackFaceRow> rows;
  for (const auto& [place, kind] : back_faces) {
    const auto goes_on = [&, next = place, own = kind](const BackFaceRow& row) {
      const Vec3 expected = row.first + Vec3{row.count * cell * BackFace::spacing, 0, 0};
      return row.kind == static_cast<std::uint32_t>(own) && next.y == expected.y &&
             ground_distance(next, expected) < cell / 2;
    };
    if (rows.empty() || !goes_on(rows.back()))
      rows.push_back({place, 0, static_cast<std::uint32_t>(kind)});
    ++rows.back().count;
  }
  return rows;
}

std::vector<BackFace> one_by_one(std::span<const BackFaceRow> rows, double cell) {
  std::vector<BackFace> back_faces;
  for (const auto& [first, count, kind] : rows) {
    for (std::uint32_t i = 0; i < count; ++i) {
      back_faces.push_back(
          {first + Vec3{i * cell * BackFace::spacing, 0, 0}, static_cast<BackFace::Kind>(kind)});
    }
  }
  return back_faces;
}

}  // namespace navkiln
