// Miles, "Crowds in a Polygon Soup", 2006. The spatial index is the surface's constrained Delaunay
// triangulation, and its edges are the candidate cuts. They lie on the surface on any storey, never
// cross each other, and include the closest visible pair of any two rings.

#include "ratio_split.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <navkiln/kit/geometry/segments.hpp>

#include "ring_ruler.hpp"

namespace navkiln::ratio_split {
namespace {

using Candidate = std::pair<double, EdgeId>;

class Splitter {
 public:
  Splitter(const Triangulation& triangles, SplitRules rules, Memory* memory)
      : triangles_(triangles),
        rules_(rules),
        memory_(memory),
        surface_(triangles, memory),
        ruler_(triangles, surface_, memory),
        pieces_(memory),
        necks_(memory),
        result_(memory) {}

  ConvexCells split(const Rings& rings) && {
    join_rings(rings);
    cut_necks();
    cut_reflex_corners();
    collect_cells();
    return std::move(result_);
  }

 private:
  [[nodiscard]] CornerId corner(EdgeId edge) const { return triangles_.edges[edge].corner; }

  void cut(EdgeId edge, Cut::Reason reason) {
    surface_.cut(edge);
    result_.cuts.push_back({corner(edge), corner(surface_.twin(edge)), reason});
  }

  // Closest pairs first.
  void join_rings(const Rings& rings) {
    boost::disjoint_sets_with_storage<> joined(rings.size());
    for (const CornerId id : rings.ids()) joined.union_set(id.value, rings[id].after.value);
    const auto ring_of = [&](EdgeId edge) { return joined.find_set(corner(edge).value); };
    Array<Candidate> bridges(memory_);
    for (const EdgeId edge : triangles_.edges.ids()) {
      const EdgeId twin = surface_.twin(edge);
      if (twin < edge && ring_of(edge) != ring_of(twin)) {
        bridges.emplace_back(triangles_.length(edge), edge);
      }
    }
    std::sort(bridges.begin(), bridges.end());
    for (const auto& [length, edge] : bridges) {
      if (ring_of(edge) == ring_of(surface_.twin(edge))) continue;
      joined.link(ring_of(edge), ring_of(surface_.twin(edge)));
      cut(edge, Cut::Reason::joins_rings);
    }
  }

  void cut_necks() {
    for (const EdgeId edge : triangles_.edges.ids()) {
      if (!surface_.is_border(edge) || ruler_.is_measured(edge)) continue;
      ruler_.measure(edge);
      for (pieces_.push_back(edge); !pieces_.empty();) {
        const EdgeId ring = pieces_.back();
        pieces_.pop_back();
        cut_necks_of(ring);
      }
    }
  }

  // Goes on with the larger half of each cut, and sets the smaller aside. A cut only raises ratios,
  // so a candidate is looked at again when its turn has come, until too many have proved outdated.
  void cut_necks_of(EdgeId ring) {
    for (std::size_t patience = 1 + list_necks(ring) / 16; patience > 0;) {
      if (necks_.empty()) return;
      std::pop_heap(necks_.begin(), necks_.end(), std::greater<>());
      const auto [known_ratio, edge] = necks_.back();
      necks_.pop_back();
      if (!ruler_.share_a_ring(ring, surface_.corner_of(edge))) {
        --patience;
      } else if (ratio(edge) > known_ratio) {
        if (offer(edge)) std::push_heap(necks_.begin(), necks_.end(), std::greater<>());
        --patience;
      } else {
        cut(edge, Cut::Reason::neck);
        pieces_.push_back(ruler_.split(edge));
        if (rejoin(pieces_.back())) return;
        ring = surface_.twin(pieces_.back());
      }
    }
    pieces_.push_back(ring);
  }

  [[nodiscard]] double ratio(EdgeId edge) const {
    const double straight = triangles_.length(edge);
    const double round = ruler_.between(surface_.corner_of(edge), surface_.corner_after(edge));
    return straight / std::max(straight, round);
  }

  bool offer(EdgeId edge) {
    const double now = ratio(edge);
    if (now < rules_.threshold) necks_.emplace_back(now, edge);
    return now < rules_.threshold;
  }

  // Returns how many candidates it looked at.
  std::size_t list_necks(EdgeId ring) {
    std::size_t candidates = 0;
    necks_.clear();
    for_each_candidate(ring, [&](EdgeId edge) {
      if (edge < surface_.twin(edge)) return;
      ++candidates;
      offer(edge);
    });
    std::make_heap(necks_.begin(), necks_.end(), std::greater<>());
    return candidates;
  }

  template <class Visit>
  void for_each_candidate(EdgeId ring, Visit visit) const {
    surface_.for_each_in_ring(ring, [&](EdgeId each) { surface_.for_each_in_fan(each, visit); });
  }

  // A cut across an overpass leaves one piece with two rings. Returns whether it was such a one.
  bool rejoin(EdgeId ring) {
    Candidate closest{infinity, {}};
    for_each_candidate(ring, [&](EdgeId edge) {
      if (ruler_.share_a_ring(ring, surface_.corner_after(edge))) return;
      closest = std::min(closest, {triangles_.length(edge), edge});
    });
    if (!closest.second.valid()) return false;
    cut(closest.second, Cut::Reason::joins_rings);
    ruler_.measure(ring);
    return true;
  }

  [[nodiscard]] bool is_convex(Vec3 before, Vec3 corner, Vec3 after) const {
    const double bend = kit::exact_turn(before, corner, after);
    return bend > 0 || (ground_dot(corner - before, after - corner) > 0 &&
                        -bend <= rules_.slack * ground_distance(before, after));
  }

  // The three points of a border's corner.
  struct Wedge {
    Vec3 before;
    Vec3 corner;
    Vec3 after;
  };
  [[nodiscard]] Wedge wedge_of(EdgeId border) const {
    return {triangles_.start(surface_.border_before(border)), triangles_.start(border),
            triangles_.end(border)};
  }
  [[nodiscard]] bool is_reflex(const Wedge& wedge) const {
    return !is_convex(wedge.before, wedge.corner, wedge.after);
  }
  [[nodiscard]] bool is_cured_by(const Wedge& wedge, Vec3 target) const {
    return is_convex(target, wedge.corner, wedge.after) &&
           is_convex(wedge.before, wedge.corner, target);
  }

  void cut_reflex_corners() {
    Array<EdgeId> borders(memory_);
    for (const EdgeId edge : triangles_.edges.ids()) {
      if (surface_.is_border(edge)) borders.push_back(edge);
    }
    while (!borders.empty()) {
      const EdgeId border = borders.back();
      borders.pop_back();
      const Wedge wedge = wedge_of(border);
      if (!is_reflex(wedge)) continue;
      const EdgeId edge = best_cut_from(border, wedge);
      cut(edge, Cut::Reason::reflex_corner);
      borders.insert(borders.end(), {surface_.twin(edge), edge});
    }
  }

  // The shortest cut that cures the corner, and its other end too if there is such a one. Failing
  // that, the one that takes off as much as is convex.
  [[nodiscard]] EdgeId best_cut_from(EdgeId border, const Wedge& wedge) const {
    std::pair<bool, Candidate> best{true, {infinity, {}}};
    EdgeId widest;
    surface_.for_each_in_fan(border, [&](EdgeId edge) {
      const Vec3 target = triangles_.end(edge);
      if (is_convex(target, wedge.corner, wedge.after)) widest = edge;
      if (!is_cured_by(wedge, target)) return;
      const Wedge far = wedge_of(surface_.corner_after(edge));
      const bool cures_both = is_reflex(far) && is_cured_by(far, wedge.corner);
      best = std::min(best, {!cures_both, {triangles_.length(edge), edge}});
    });
    const EdgeId curing = best.second.second;
    return curing.valid() ? curing : widest;
  }

  void collect_cells() {
    Table<EdgeId, SideId> side_of(triangles_.edges.size(), memory_);
    for (const EdgeId edge : triangles_.edges.ids()) {
      if (!surface_.is_border(edge) || side_of[edge].valid()) continue;
      const SideId first = result_.sides.next_id();
      surface_.for_each_in_ring(edge, [&](EdgeId border) {
        const SideId twin =
            surface_.twin(border).valid() ? side_of[surface_.twin(border)] : SideId();
        side_of[border] = result_.sides.add({corner(border), twin});
        if (twin.valid()) result_.sides[twin].twin = side_of[border];
      });
      result_.cells.push_back({first, result_.sides.next_id()});
    }
  }

  const Triangulation& triangles_;
  SplitRules rules_;
  Memory* memory_;
  CutSurface surface_;
  RingRuler ruler_;
  Array<EdgeId> pieces_;    // a border of each that may still have necks
  Array<Candidate> necks_;  // of one piece, as a heap
  ConvexCells result_;
};

}  // namespace

Parameter SplitRules::threshold_parameter() {
  return {.name = "threshold",
          .default_value = 0.4,
          .min = 0,
          .max = 1,
          .help = "Two corners are a neck if the way across is under this share of the way round"};
}

ConvexCells ratio_split(const Rings& rings, const FindWalkable& find_walkable, SplitRules rules,
                        Memory* memory) {
  Triangulation triangles = triangulate(rings, find_walkable, memory);
  kit::make_delaunay(triangles, memory);
  return Splitter(triangles, rules, memory).split(rings);
}

}  // namespace navkiln::ratio_split
