// Keeps the topology by Saalfeld's rule ("Topologically Consistent Line Simplification with the
// Douglas-Peucker Algorithm", 1999): if no chord sweeps over a point that is kept, no two chords
// cross.

#include "chains.hpp"

#include <algorithm>
#include <tuple>

#include <navkiln/kit/geometry/point_grid.hpp>
#include <navkiln/kit/geometry/rings.hpp>
#include "chain_set.hpp"
#include "chain_winding.hpp"

namespace navkiln::chains {
namespace {

// The straight edge that stands for the part of a chain between two kept points.
struct Chord {
  Chain part;
  const ChainSet::Entry* entry = nullptr;
  Bounds bounds;
  bool was_split = false;

  [[nodiscard]] Vec3 from() const { return part.points.front(); }
  [[nodiscard]] Vec3 to() const { return part.points.back(); }
  [[nodiscard]] bool can_split() const {
    return part.points.size() > 2 && part.kind != ChainKind::tile_border;
  }
  [[nodiscard]] auto ground_ends() const {
    const std::pair one(from().x, from().z);
    const std::pair other(to().x, to().z);
    return one < other ? std::pair(one, other) : std::pair(other, one);
  }

  // The inner point that is farthest from the chord, or the middle one of a straight part.
  [[nodiscard]] std::pair<std::size_t, double> farthest() const {
    std::pair<std::size_t, double> best{part.last() / 2, 0};
    for (std::size_t i = 1; i < part.last(); ++i) {
      const double away = kit::ground_distance_to_segment(part.points[i], from(), to());
      if (away > best.second) best = {i, away};
    }
    return best;
  }
};

class TopologyKeeper {
 public:
  TopologyKeeper(const SimplifyRequest& request, const ChoosePoints& choose, Memory* memory)
      : request_(request), choose_(choose), memory_(memory), chords_(memory), ends_(memory) {}

  // Splits each chord that is at fault, once. Returns whether there was any.
  bool mend(ChainSet& chains) {
    collect_chords(chains);
    const kit::PointGrid grid(ends_, memory_);
    bool mended = false;
    for (const Chord& chord : chords_) {
      if (!chord.can_split()) continue;
      if (same_ground(chord.from(), chord.to()) || falls_on_tile_border(chord) ||
          sweeps_a_point(chord, grid) || loses_a_turn(chord, grid)) {
        split(chord);
        mended = true;
      }
    }
    return mended || (any_coincide(grid) && split_coinciding_chords());
  }

 private:
  void collect_chords(ChainSet& chains) {
    chords_.clear();
    ends_.clear();
    for (const ChainSet::Entry& entry : chains.entries()) {
      const Chain chain = chains.chain(entry);
      for (std::size_t first = 0; first < chain.last();) {
        Chord chord{chain.part(first, chain.next_kept(first)), &entry};
        for (const Vec3& point : chord.part.points) chord.bounds.add(point);
        chords_.push_back(chord);
        ends_.insert(ends_.end(), {chord.from(), chord.to()});
        first += chord.part.last();
      }
    }
  }

  // Other storeys may cross freely.
  [[nodiscard]] bool share_a_region(const Chord& one, const Chord& other) const {
    const auto borders = [&](RegionId region) {
      return region != wall && region != next_tile &&
             (region == other.entry->left || region == other.entry->right);
    };
    return !request_.outlines.may_overlap &&
           (borders(one.entry->left) || borders(one.entry->right));
  }
  [[nodiscard]] bool is_level_with(const Chord& chord, Vec3 point) const {
    const double reach = std::max(request_.agent.max_rise(), request_.agent.height / 2);
    return point.y >= chord.bounds.low.y - reach && point.y <= chord.bounds.high.y + reach;
  }

  // Where regions may overlap, heights alone say what is on a chord's storey. Between the chain and
  // the point, the ground may climb a step in every cell.
  [[nodiscard]] bool is_within_climb(const Chord& chord, Vec3 point) const {
    if (!request_.outlines.may_overlap) return false;
    const auto is_nearer = [&](Vec3 a, Vec3 b) {
      return ground_distance_squared(a, point) < ground_distance_squared(b, point);
    };
    const std::span<const Vec3> chain = chord.part.points;
    const Vec3 way = point - *std::min_element(chain.begin(), chain.end(), is_nearer);
    return std::abs(way.y) <= request_.agent.max_rise() * (std::abs(way.x) + std::abs(way.z) + 2);
  }

  [[nodiscard]] bool sweeps_a_point(const Chord& chord, const kit::PointGrid& grid) const {
    return grid.any_within(chord.bounds, [&](std::uint32_t end) {
      const Vec3 point = ends_[end];
      return !same_ground(point, chord.from()) && !same_ground(point, chord.to()) &&
             (share_a_region(chord, chords_[end / 2]) || is_level_with(chord, point) ||
              is_within_climb(chord, point)) &&
             kit::encloses(chord.part.points, point);
    });
  }

  [[nodiscard]] bool loses_a_turn(const Chord& chord, const kit::PointGrid& grid) const {
    if (!request_.outlines.may_overlap) return false;
    const auto folds_at = [&](Vec3 corner, bool is_start) {
      return grid.any_within({corner, corner}, [&](std::uint32_t end) {
        const Chord& other = chords_[end / 2];
        const bool adjoins = ends_[end] == corner && (end % 2 == 1) == is_start &&
                             other.entry->left == chord.entry->left;
        return adjoins &&
               (is_start ? folds_over(other.part, chord.part) : folds_over(chord.part, other.part));
      });
    };
    return doubles_back(chord.part) || folds_at(chord.from(), true) || folds_at(chord.to(), false);
  }

  // Flattening a notch onto the tile's border would shut a hole that goes on in the next tile.
  [[nodiscard]] bool falls_on_tile_border(const Chord& chord) const {
    const Tile& tile = request_.tile;
    const auto falls = [&](double Vec3::* axis, int size) {
      const double line = chord.from().*axis;
      return line == chord.to().*axis && (line == tile.halo || line == size - tile.halo) &&
             chord.bounds.size().*axis > 0;
    };
    return falls(&Vec3::x, tile.width) || falls(&Vec3::z, tile.depth);
  }

  // Mostly none do, and that is quicker to find than their order.
  [[nodiscard]] bool any_coincide(const kit::PointGrid& grid) const {
    return std::ranges::any_of(chords_, [&](const Chord& chord) {
      return chord.can_split() &&
             grid.any_within({chord.from(), chord.from()}, [&](std::uint32_t end) {
               return same_ground(ends_[end ^ 1], chord.to()) && &chords_[end / 2] != &chord;
             });
    });
  }

  // Two chords between the same points would leave nothing of what lies between their chains.
  bool split_coinciding_chords() {
    std::stable_sort(chords_.begin(), chords_.end(), [](const Chord& a, const Chord& b) {
      return a.ground_ends() < b.ground_ends();
    });
    bool any = false;
    for (auto one = chords_.begin(); one != chords_.end(); ++one) {
      for (auto other = one + 1;
           other != chords_.end() && other->ground_ends() == one->ground_ends(); ++other) {
        const bool meet = share_a_region(*one, *other) || is_level_with(*one, other->from()) ||
                          is_level_with(*one, other->to());
        if (!meet || one->was_split || other->was_split) continue;
        if (!one->can_split() && !other->can_split()) continue;
        const auto need = [](const Chord& chord) {
          return std::pair(chord.can_split(), chord.farthest().second);
        };
        Chord& worse = need(*one) >= need(*other) ? *one : *other;
        split(worse);
        worse.was_split = true;
        any = true;
      }
    }
    return any;
  }

  void split(const Chord& chord) const {
    const std::size_t at = chord.farthest().first;
    chord.part.keep[at] = 1;
    choose_(chord.part.part(0, at));
    choose_(chord.part.part(at, chord.part.last()));
  }

  const SimplifyRequest& request_;
  const ChoosePoints& choose_;
  Memory* memory_;
  Array<Chord> chords_;
  Array<Vec3> ends_;  // two for each chord
};

}  // namespace

Outlines simplify_chains(const SimplifyRequest& request, const ChoosePoints& choose,
                         Memory* memory) {
  ChainSet chains(request.outlines, memory);
  for (const ChainSet::Entry& entry : chains.entries()) {
    if (entry.kind != ChainKind::tile_border) choose(chains.chain(entry));
  }
  TopologyKeeper keeper(request, choose, memory);
  while (keeper.mend(chains)) {
  }
  return chains.simplified(memory);
}

}  // namespace navkiln::chains
