#include "brinks.hpp"

#include <bit>

#include "support.hpp"

namespace navkiln::walls {
namespace {

using kit::Vec2;

// The edges of treads, each in its own direction.
class TreadEdges {
 public:
  TreadEdges(std::span<const Face> faces, Memory* memory) : slots_(memory) {
    const auto counts = [](const Face& face) { return face.kind == Face::Kind::tread; };
    slots_.resize(std::bit_ceil(6 * static_cast<std::size_t>(std::ranges::count_if(faces, counts)) + 1));
    for (const Face& face : faces) {
      if (!counts(face)) continue;
      for (std::size_t i = 0, before = 2; i < 3; before = i++) {
        const std::uint64_t key = key_of(face.corners[before], face.corners[i]);
        slots_[slot_of(key)] = key;
      }
    }
  }

  [[nodiscard]] bool holds(Vec3 from, Vec3 to) const { return slots_[slot_of(key_of(from, to))] != 0; }

 private:
  static std::uint64_t key_of(Vec3 from, Vec3 to) {
    std::uint64_t key = 0;
    for (const double value : {from.x, from.y, from.z, to.x, to.y, to.z}) {
      key = (key ^ key >> 29 ^ static_cast<std::uint64_t>(static_cast<std::int64_t>(value * 1024))) * 0x9E3779B97F4A7C15;
    }
    return key | 1;
  }

  [[nodiscard]] std::size_t slot_of(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = key >> 32 & mask;
    while (slots_[slot] != 0 && slots_[slot] != key) slot = (slot + 1) & mask;
    return slot;
  }

  Array<std::uint64_t> slots_;
};

class BrinkFinder {
 public:
  BrinkFinder(const TrimRequest& request, const Body& body, Faces& faces, Barriers& barriers,
              Memory* memory)
      : request_(request),
        body_(body),
        barriers_(barriers),
        tread_edges_(faces.all(), memory),
        support_(faces, body, memory) {}

  void add(const Face& face) {
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 from = face.corners[i];
      const Vec3 to = face.corners[(i + 1) % 3];
      if (ground_distance_squared(from, to) < 1.0 / 4096) continue;
      if (face.kind == Face::Kind::upright) {
        const Vec3 third = face.corners[(i + 2) % 3];
        const double along = ground_dot(third - from, to - from) / ground_distance_squared(from, to);
        if (third.y > lerp(from, to, along).y) continue;
      }
      // Treads that share an edge need no test, and one does it for the riser under it.
      if (face.kind == Face::Kind::steep || !tread_edges_.holds(to, from)) add_edge(face, from, to);
    }
  }

 private:
  void add_edge(const Face& face, Vec3 from, Vec3 to) {
    const Vec2 left = kit::normalized(kit::left_normal(kit::on_ground(to - from)));
    switch (face.kind) {
      case Face::Kind::tread:
        return step_off({from, to, left * -1}, true);
      case Face::Kind::steep: {
        // From its upper edges, straight down the face.
        const Vec2 downhill = kit::normalized(kit::on_ground(face.normal));
        if (kit::dot(downhill, left) > 0.2) step_off({from, to, downhill}, true);
        return;
      }
      case Face::Kind::upright:
        step_off({from, to, left * -1}, false);
        [[fallthrough]];
      case Face::Kind::overhang:
        return step_off({from, to, left}, false);
    }
  }

  void step_off(const StepOff& step, bool faces_up) {
    const Stretch doubtful = doubtful_stretch(step, faces_up);
    if (doubtful.first >= doubtful.last) return;
    const double length = ground_distance(step.from, step.to);
    for (const Stretch drop : support_.find_drops(step, doubtful)) {
      barriers_.add_brink(lerp(step.from, step.to, drop.first / length),
                          lerp(step.from, step.to, drop.last / length));
    }
  }

  // The part of an edge at which the voxels do not rule out a brink. A face that does not look up
  // counts only where the filters have made a floor of it.
  [[nodiscard]] Stretch doubtful_stretch(const StepOff& step, bool faces_up) const {
    const double length = ground_distance(step.from, step.to);
    const Vec3 per_cell = (step.to - step.from) * (1 / length);
    const Stretch in_tile = stretch_in_tile(step.from, per_cell, length);
    const Vec3 out = Vec3{step.way.x, 0, step.way.z} * (1.0 / 64);
    const double spacing = length / std::ceil(length / 0.7);
    Stretch doubtful{infinity, -infinity};
    for (double i = std::floor(in_tile.first / spacing); i * spacing < in_tile.last - 1e-9; ++i) {
      const Vec3 point = step.from + per_cell * ((i + 0.5) * spacing);
      const bool is_floor = faces_up || has_floor(point + out) || has_floor(point - out);
      if (!is_floor || is_covered(point + out)) continue;
      doubtful = {std::min(doubtful.first, (i - 2) * spacing), (i + 3) * spacing};
    }
    return {std::max(doubtful.first, 0.0), std::min(doubtful.last, length)};
  }

  [[nodiscard]] Stretch stretch_in_tile(Vec3 start, Vec3 per_cell, double length) const {
    Stretch inside{0, length};
    const auto keep = [&](double place, double speed, int size) {
      if (speed == 0) return;
      const auto [enters, leaves] = std::minmax({-place / speed, (size - place) / speed});
      inside = {std::max(inside.first, enters), std::min(inside.last, leaves)};
    };
    keep(start.x, per_cell.x, request_.tile.width);
    keep(start.z, per_cell.z, request_.tile.depth);
    return inside;
  }

  [[nodiscard]] std::optional<std::size_t> column_at(Vec3 point) const {
    const Tile& tile = request_.tile;
    if (point.x < 0 || point.z < 0 || point.x >= tile.width || point.z >= tile.depth) return {};
    return tile.column(static_cast<int>(point.x), static_cast<int>(point.z));
  }

  [[nodiscard]] bool has_floor(Vec3 point) const {
    const std::optional<std::size_t> column = column_at(point);
    if (!column) return false;
    const OpenField& field = request_.uneroded;
    return std::ranges::any_of(field.height[field.column(*column)], [&](std::int32_t height) {
      return height >= point.y - body_.flush && height <= point.y + body_.link_rise;
    });
  }

  // Whether one surface, level with the point or above it, fills the cell.
  [[nodiscard]] bool is_covered(Vec3 point) const {
    const std::optional<std::size_t> column = column_at(point);
    if (!column) return true;
    const SolidField& solids = request_.solids;
    for (const Span& span : solids.spans[solids.column(*column)]) {
      if (span.top < point.y - body_.flush) continue;
      return span.covered_corners == 0b1111 && span.slope <= body_.slope &&
             span.top < point.y + body_.height - 1;
    }
    return false;
  }

  const TrimRequest& request_;
  const Body& body_;
  Barriers& barriers_;
  TreadEdges tread_edges_;
  SupportFinder support_;
};

}  // namespace

void add_brinks(const TrimRequest& request, const Body& body, Faces& faces, Barriers& barriers,
                Memory* memory) {
  BrinkFinder finder(request, body, faces, barriers, memory);
  for (const Face& face : faces.all()) {
    if (face.may_border) finder.add(face);
  }
}

void add_unexplained_sides(const OpenField& field, Barriers& barriers, Memory* memory) {
  Array<FloorId> unexplained(memory);
  for (const FloorId floor : barriers.rim_floors()) {
    if (!barriers.is_explained(floor)) unexplained.push_back(floor);
  }
  for (const FloorId floor : unexplained) {
    const auto corner = [&](Side at) {
      return Vec3{1.0 * field.cell[floor].x + corner_dx[at], 1.0 * field.height[floor],
                  1.0 * field.cell[floor].z + corner_dz[at]};
    };
    for (const Side side : all_sides) {
      if (field.neighbours[floor][side] != no_floor) continue;
      barriers.add_brink(corner(side), corner(next_side(side)));
    }
  }
}

}  // namespace navkiln::walls
