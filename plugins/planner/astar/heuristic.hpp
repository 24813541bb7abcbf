#pragma once

#include <navkiln/compiler.hpp>
#include <navkiln/stages/planner.hpp>

#include "detours.hpp"
#include "portal_view.hpp"

namespace navkiln::astar {

// A portal, with the landmarks' distances at each end if they are known.
struct Portal {
  Vec3 start;
  Vec3 end;
  const Landmarks::Distances* at_start = nullptr;
  const Landmarks::Distances* at_end = nullptr;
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

  // An edge of a polygon, along which length costs `rate`. Where edits have cut the terrain anew,
  // the landmarks are left out: what they bound inside a polygon is too rough to steer a slider.
  [[nodiscard]] NAVKILN_ALWAYS_INLINE Portal portal_at(const MeshView& mesh, PolygonId polygon,
                                                       CornerId edge, double width,
                                                       double rate) const {
    Portal portal{mesh.start(edge), mesh.end(edge)};
    if (landmarks_ == nullptr) return portal;
    const std::uint32_t shift = places_->corner_shift(polygon);
    if (shift == Correspondence::no_shift) return portal;
    portal.at_start = portal.at_end = &landmarks_->at(edge + shift);
    if (landmarks_->metric() == Metric::midpoints) return portal;
    portal.at_end = &landmarks_->at(mesh.polygons[polygon].corners.after(edge) + shift);
    portal.toll = std::min(rate, steepest_) * width;
    return portal;
  }

  [[nodiscard]] Crossing crossing_at(const Portal& portal, Vec3 point) const;

  // Where the way through the portal seems cheapest, from a point in ground of that rate.
  [[nodiscard]] NAVKILN_ALWAYS_INLINE Crossing best_crossing(const Portal& portal, Vec3 from,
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

  [[nodiscard]] NAVKILN_ALWAYS_INLINE PortalView view_of(const Portal& portal,
                                                         const Aim& aim) const {
    const auto& [start, end, at_start, at_end, toll] = portal;
    if (at_start == nullptr) return {start, end};
    return {start, end, scaled(Landmarks::gap(*at_start, *at_start, aim.spot.range)),
            scaled(Landmarks::gap(*at_end, *at_end, aim.spot.range)), toll};
  }

  [[nodiscard]] NAVKILN_ALWAYS_INLINE double to_go(const Aim& aim, const PortalView& portal,
                                                   Vec3 point, double share) const {
    const double straight = ground_distance(point, aim.spot.centre) - aim.spot.radius;
    return aim.beyond +
           std::max(ruler_.straight_rate * straight, positive_part(portal.left_at(share)));
  }

  [[nodiscard]] NAVKILN_ALWAYS_INLINE Crossing best_crossing(const Aim& aim,
                                                             const PortalView& portal, Vec3 from,
                                                             double rate) const {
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

  Spot start_;
  std::vector<Aim> aims_;  // the goal comes first
  Detours detours_;
  Ruler ruler_;
  const Correspondence* places_ = nullptr;
  const NewGround* new_ground_ = nullptr;
  const Landmarks* landmarks_ = nullptr;  // if this search uses them
  double steepest_ = 0;                   // how fast their bound can fall with a unit of length
  double least_rate_ = 0;                 // of any ground or link
  double horizon_ = 0;
  double least_cost_ = 0;
  bool is_varied_ = false;
  bool is_rough_ = false;
};

}  // namespace navkiln::astar
