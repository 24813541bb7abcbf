#include "detours.hpp"

namespace navkiln::astar {

void Detours::list(const Features& features, const AreaCosts& costs, const Ruler& ruler) {
  all_.clear();
  for (const Feature& feature : features.listed()) {
    if (feature.is_new_ground) all_.push_back({.feature = &feature, .is_shortcut = true});
    if (feature.is_new_ground || !costs.allows(feature.area)) continue;
    const double rate = costs[feature.area];
    const double by_landmarks = ruler.landmark_scale * feature.measured;
    if (!feature.is_link) {
      const bool is_shortcut = rate < std::max(ruler.straight_rate, by_landmarks) * (1 - 1e-9);
      if (is_shortcut || !costs.uniform) all_.push_back({&feature, 0, is_shortcut});
      continue;
    }
    const double cost = rate * feature.length;
    const double span = ground_distance(feature.from.centre, feature.to.centre);
    if (feature.ground_beside && costs[*feature.ground_beside] * span <= cost) continue;
    const bool is_shortcut = cost < std::max(ruler.straight_rate * span, by_landmarks) * (1 - 1e-9);
    all_.push_back({&feature, cost, is_shortcut});
  }
}

void Detours::measure(const Spot& start, const Spot& goal, const Ruler& ruler, double horizon) {
  spread(start, ruler, horizon, &Detour::before, &Feature::from, &Feature::to);
  spread(goal, ruler, horizon, &Detour::after, &Feature::to, &Feature::from);
}

// Dijkstra's search from one end of the trip. Only a shortcut that gains something is gone on from.
void Detours::spread(const Spot& end, const Ruler& ruler, double horizon, double Detour::* way,
                     Spot Feature::* near_end, Spot Feature::* far_end) {
  open_.clear();
  for (Detour& detour : all_) {
    detour.*way = ruler(end, detour.feature->*near_end);
    if (detour.is_shortcut) open_.push_back(&detour);
  }
  while (!open_.empty()) {
    std::iter_swap(std::ranges::min_element(open_, {}, way), open_.end() - 1);
    const Detour& nearest = *open_.back();
    open_.pop_back();
    if (nearest.*way >= horizon) return;
    const Spot& exit = nearest.feature->*far_end;
    const double through = nearest.*way + nearest.cost;
    if (nearest.feature->is_link && through >= ruler(end, exit)) continue;
    for (Detour& other : all_) {
      if (other.*way <= through) continue;
      other.*way = std::min(other.*way, through + ruler(exit, other.feature->*near_end));
    }
  }
}

}  // namespace navkiln::astar
