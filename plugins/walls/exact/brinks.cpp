#include "brinks.hpp"

#include <bit>

namespace navkiln::walls {
namespace {

using kit::Vec2;

// The edges of faces, each in its own direction.
class FaceEdges {
 public:
  FaceEdges(std::span<const Face> faces, Memory* memory)
      : slots_(std::bit_ceil(6 * faces.size() + 1), 0, memory) {
    for (const Face& face : faces) {
      if (!face.may_have_brinks) continue;
      for (std::size_t i = 0, before = 2; i < 3; before = i++) {
        const std::uint64_t key = key_of(face.corners[before], face.corners[i], face.lie);
        slots_[slot_of(key)] = key;
      }
    }
  }

  [[nodiscard]] bool holds(Vec3 from, Vec3 to, Lie lie) const {
    return slots_[slot_of(key_of(from, to, lie))] != 0;
  }

 private:
  static std::uint64_t key_of(Vec3 from, Vec3 to, Lie lie) {
    const auto bits = [](double value) {
      return static_cast<std::uint64_t>(static_cast<std::int64_t>(value * 1024));
    };
    const auto sum = [&](Vec3 point) {
      return bits(point.x) * 0xC2B2AE3D27D4EB4F + bits(point.y) * 0x165667B19E3779F9 +
             bits(point.z) * 0xD6E8FEB86659FD93;
    };
    return (std::rotl(sum(from), 29) ^ (sum(to) + static_cast<std::uint64_t>(lie))) *
               0x9E3779B97F4A7C15 |
           1;
  }

  [[nodiscard]] std::size_t slot_of(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = key >> 32 & mask;
    while (slots_[slot] != 0 && slots_[slot] != key) slot = (slot + 1) & mask;
    return slot;
  }

  Array<std::uint64_t> slots_;
};

}  // namespace

Brinks::Brinks(const TrimRequest& request, const Body& body, Ground& ground, Memory* memory)
    : request_(request),
      body_(body),
      cells_(request.tile, 1),
      ground_(ground),
      support_(ground, body, memory),
      edges_(memory),
      drops_(memory) {}

// One steps off a tread, or over the crest of a steep face, at an edge past which it does not go
// on. Where floors lie on steep faces, one also steps straight down from their upper edges.
void Brinks::list_edges(Candidates& candidates, Memory* memory) {
  const FaceEdges edges(ground_.faces(), memory);
  edges_.reserve(ground_.faces().size());
  for (const Face& face : ground_.faces()) {
    if (!face.may_have_brinks) continue;
    for (std::size_t i = 0, before = 2; i < 3; before = i++) {
      const Vec3 from = face.corners[before];
      const Vec3 to = face.corners[i];
      if (ground_distance_squared(from, to) < 1.0 / 4096) continue;
      const auto outward = [&] {
        return kit::normalized(kit::left_normal(kit::on_ground(from - to)));
      };
      if (face.lie != Lie::tread) {
        const Vec2 uphill = kit::normalized(face.gradient);
        if (kit::dot(uphill, outward()) <= 0.2) continue;
        if (face.may_bear_floors) add({from, to, uphill * -1}, candidates);
        if (edges.holds(to, from, Lie::steep)) continue;
      }
      if (!edges.holds(to, from, Lie::tread)) add({from, to, outward()}, candidates);
    }
  }
}

void Brinks::add(const StepOff& step, Candidates& candidates) {
  const Stretch doubtful = doubtful_stretch(step);
  if (doubtful.first >= doubtful.last) return;
  const double length = ground_distance(step.from, step.to);
  const Vec3 from = lerp(step.from, step.to, doubtful.first / length);
  const Vec3 to = lerp(step.from, step.to, doubtful.last / length);
  const auto [low, high] = std::minmax(from.y, to.y);
  const std::array segment{from, to, to};
  if (candidates.add(Candidate::Kind::edge, edges_.size(), segment,
                     Box::of(segment).between(low - window(body_), high + window(body_)))) {
    edges_.push_back({step, doubtful, {}});
  }
}

Stretch Brinks::doubtful_stretch(const StepOff& step) const {
  const double length = ground_distance(step.from, step.to);
  const Vec3 per_cell = (step.to - step.from) * (1 / length);
  const Stretch in_tile = stretch_in({1.0 * request_.tile.width, 1.0 * request_.tile.depth},
                                     kit::on_ground(step.from), kit::on_ground(per_cell));
  if (in_tile.first > std::min(in_tile.last, length) || in_tile.last < 0) return {};
  const Vec3 way{step.way.x, 0, step.way.z};
  const double spacing = length / std::ceil(length / 0.7);
  const auto is_doubtful = [&](std::int64_t part) {
    const Vec3 point = step.from + per_cell * ((static_cast<double>(part) + 0.5) * spacing);
    return !has_ground(point + way * (1.0 / 64), body_.flush) &&
           (has_floor(point - way * 1.5) || has_floor(point - way * 0.75) || has_floor(point)) &&
           !has_ground(point + way * (body_.crack() * 0.9), body_.climb - 1);
  };
  auto first = static_cast<std::int64_t>(std::floor(std::max(in_tile.first, 0.0) / spacing));
  auto last = static_cast<std::int64_t>(std::ceil(std::min(in_tile.last, length) / spacing - 1e-9));
  while (first < last && !is_doubtful(first)) ++first;
  if (first >= last) return {};
  while (last > first + 1 && !is_doubtful(last - 1)) --last;
  return {std::max(static_cast<double>(first - 2) * spacing, 0.0),
          std::min(static_cast<double>(last + 2) * spacing, length)};
}

// Whether the cell has a floor from which the point could be stood on. What is higher over every
// floor is an obstacle, and needs no brink.
bool Brinks::has_floor(Vec3 point) const {
  const OpenField& field = request_.uneroded;
  return std::ranges::any_of(field.height[field.column(cells_.at(point.x, point.z))],
                             [&](std::int32_t height) {
                               return height >= point.y - body_.climb - body_.gradient &&
                                      height <= point.y + body_.link_rise + body_.gradient;
                             });
}

// Whether one tread fills the cell, above the point or at most `depth` under it. A lower one must
// be level, since its height is that of its highest point.
bool Brinks::has_ground(Vec3 point, double depth) const {
  const SolidField& solids = request_.solids;
  for (const Span& span : solids.spans[solids.column(cells_.at(point.x, point.z))]) {
    if (span.top < point.y - depth) continue;
    return span.covered_corners == 0b1111 &&
           span.slope <= (depth > body_.flush ? 0 : body_.slope) &&
           span.top < point.y + (depth > body_.flush ? body_.climb : body_.height - 1);
  }
  return false;
}

bool Brinks::meet(std::uint32_t edge, FloorId floor, Array<Contact>& contacts) {
  auto& [step, doubtful, drops] = edges_[edge];
  if (!drops) {
    const DropId first(drops_.size());
    const double length = ground_distance(step.from, step.to);
    for (const Stretch drop : support_.find_drops(step, doubtful)) {
      const Vec3 from = lerp(step.from, step.to, drop.first / length);
      const Vec3 to = lerp(step.from, step.to, drop.last / length);
      drops_.push_back({from, to, Barrier(std::array{from, to})});
    }
    drops = {first, DropId(drops_.size())};
  }
  const OpenField& field = request_.uneroded;
  const Vec2 centre = centre_of(field.cell[floor]);
  for (const DropId drop : *drops) {
    const auto& [from, to, barrier] = drops_[drop.value];
    const double y =
        from.y == to.y ? from.y : nearest_on_segment({centre.x, 0, centre.z}, from, to).y;
    if (std::abs(y - field.height[floor]) <= window(body_)) contacts.emplace_back(barrier, centre);
  }
  return !drops->empty();
}

}  // namespace navkiln::walls
