#pragma once

#include <navkiln/stages/planner.hpp>

#include "detours.hpp"
#include "portal_view.hpp"

namespace navkiln::astar {

// A portal, with the range of the landmarks' distances at each end.
struct Portal {
  struct End {
    Vec3 position;
    const Landmarks::Distances* near = nullptr;
    const Landmarks::Distances* far = nullptr;
  };

  End start;
  End end;
  double toll = 0;  // as in `PortalView`
};

// A point of a way, and the least that the rest can cost.
struct Crossing {
  Vec3 position;
  double to_go = 0;
};

// Estimates the rest of a way: straight to the goal or by the landmarks, or else through a
// shortcut. It takes in only the features that a way within its horizon could use.
class Heuristic {
 public:
  // Landmarks on the ground are not exact. With caution it keeps clear of their error.
  enum class Trust : std::uint8_t { full, cautious };

  // The horizon starts a little above the least that the trip can cost. The features must outlive
  // the search.
  void begin(const SearchRequest& request, const Features& features, Trust trust);

  // Whether that takes in anything that calls for another search.
  bool widen_to(double horizon);

  // The least cost through a feature that would call for another search. Infinity if none is left.
  [[nodiscard]] double next_horizon() const;

  // Whether there is any link, or ground whose cost differs, even beyond the horizon. If so, it
  // knows the least that the trip can cost.
  [[nodiscard]] bool has_features() const { return is_rough_ || !detours_.all().empty(); }
  [[nodiscard]] double least_cost() const { return least_cost_; }

  // Whether it has taken in any link, or ground whose cost differs.
  [[nodiscard]] bool is_varied() const { return is_varied_; }

  // Whether the background has those too, as when they are all over the map.
  [[nodiscard]] bool is_rough() const { return is_rough_; }

  [[nodiscard]] double toll_along(double width, double rate) const {
    return std::min(rate, steepest_) * width;
  }

  // An edge of a polygon that is shared with the terrain.
  [[nodiscard, gnu::always_inline]] Portal portal_at(const MeshView& mesh, CornerId edge,
                                                     CornerId next_edge, double toll) const {
    const Vec3 start = mesh.start(edge);
    const Vec3 end = mesh.end(edge);
    if (landmarks_ == nullptr) return {{start, &nowhere, &nowhere}, {end, &nowhere, &nowhere}};
    const Landmarks::Distances* at_start = &landmarks_->at(edge);
    if (landmarks_->metric() == Metric::midpoints) {
      return {{start, at_start, at_start}, {end, at_start, at_start}};
    }
    const Landmarks::Distances* at_end = &landmarks_->at(next_edge);
    return {{start, at_start, at_start}, {end, at_end, at_end}, toll};
  }

  // The same for any other polygon. It holds until the next call.
  [[nodiscard]] Portal portal_of_piece(const MeshView& mesh, PolygonId piece, CornerId edge,
                                       double toll);

  [[nodiscard]] Crossing crossing_at(const Portal& portal, Vec3 point) const;

  // Where the way through the portal seems cheapest, from a point in ground of that rate.
  [[nodiscard, gnu::always_inline]] Crossing best_crossing(const Portal& portal, Vec3 from,
                                                           double rate) {
    if (aims_.size() > 1) return best_of_all(portal, from, rate);
    return best_crossing(goal(), view_of(portal, goal()), from, rate);
  }

  // From a point that is on no portal.
  [[nodiscard]] double to_go(const MeshPoint& point) const;

 private:
  // The goal, or the entrance of a shortcut.
  struct Aim {
    Spot spot;
    double beyond = 0;  // the least cost from there

    // From the portal last looked at.
    PortalView view;
    double at_middle = 0;
  };

  [[nodiscard]] const Aim& goal() const { return aims_.front(); }
  [[nodiscard]] Spot spot_at(const MeshPoint& point) const;
  static double share_of_landmarks(const SearchRequest& request, const Features& features,
                                   Trust trust);
  void take_in(double horizon);
  [[nodiscard]] Crossing best_of_all(const Portal& portal, Vec3 from, double rate);

  [[nodiscard]] double scaled(double gap) const { return ruler_.landmark_scale * gap; }

  [[nodiscard, gnu::always_inline]] PortalView view_of(const Portal& portal, const Aim& aim) const {
    const auto& [start, end, toll] = portal;
    return {start.position, end.position,
            scaled(Landmarks::gap(*start.near, *start.far, aim.spot.range)),
            scaled(Landmarks::gap(*end.near, *end.far, aim.spot.range)), toll};
  }

  [[nodiscard, gnu::always_inline]] double to_go(const Aim& aim, const PortalView& portal,
                                                 Vec3 point, double share) const {
    const double straight = ground_distance(point, aim.spot.centre) - aim.spot.radius;
    return aim.beyond +
           std::max(ruler_.straight_rate * straight, positive_part(portal.left_at(share)));
  }

  [[nodiscard, gnu::always_inline]] Crossing best_crossing(const Aim& aim, const PortalView& portal,
                                                           Vec3 from, double rate) const {
    const double from_middle = portal.left_at(0.5);
    const double straight_squared =
        ruler_.straight_rate * ruler_.straight_rate *
        ground_distance_squared(lerp(portal.start, portal.end, 0.5), aim.spot.centre);
    const bool is_hidden = from_middle * std::abs(from_middle) > straight_squared;
    const double best =
        is_hidden ? portal.share_downhill(from, rate) : portal.share_toward(from, aim.spot.centre);
    const double share = 1 - positive_part(1 - positive_part(best));
    const Vec3 point = lerp(portal.start, portal.end, share);
    return {point, to_go(aim, portal, point, share)};
  }

  // A patch is not really crossed for nothing.
  [[nodiscard]] double at_least(Vec3 point) const {
    return least_rate_ * ground_distance(point, goal().spot.centre);
  }

  static constexpr Landmarks::Distances nowhere{};

  Spot start_;
  std::array<Landmarks::Range, 2> ends_of_piece_{};
  std::vector<Aim> aims_;  // the goal comes first
  Detours detours_;
  Ruler ruler_;
  const Correspondence* places_ = nullptr;
  const Landmarks* landmarks_ = nullptr;  // if this search uses them
  double steepest_ = 0;                   // how fast their bound can fall with a unit of length
  double least_rate_ = 0;                 // of any ground or link
  double horizon_ = 0;
  double least_cost_ = 0;
  bool is_varied_ = false;
  bool is_rough_ = false;
};

}  // namespace navkiln::astar
