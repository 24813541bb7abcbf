#pragma once

#include "funnel.hpp"
#include "refraction.hpp"

namespace navkiln::funnel {

// Where a path crosses the portals at which the cost changes. The funnel's bends cut the corridor
// into short chains of crossings, and each chain is refracted between its two bends. That may
// change the bends, so the two take turns. Once the path has left a bend, its portals join the
// chain, so no turn is ever undone.
class Crossings {
 public:
  // They start where `known` has them, or else in the middles of their portals.
  Crossings(const SmoothRequest& request, const Shares* known, Memory* memory);

  // In order. Their heights are not yet those of the surface.
  [[nodiscard]] const Array<Bend>& bends() const { return bends_; }

  // `path` is the funnel's through them. Returns whether any has moved.
  bool refract_along(const Array<Bend>& path);

  [[nodiscard]] Shares shares() const;

 private:
  // A bend by which a chain was held.
  struct Anchor {
    std::uint32_t crossed = 0;
    Bend::Side side = Bend::Side::none;

    bool operator==(const Anchor&) const = default;
  };

  struct Slider {
    std::uint32_t crossed = 0;  // its portal is the last of these
    double share = 0.5;
    bool changes_cost = false;
    bool is_settled = false;
    Anchor before;
    Anchor after;
  };

  template <class Visit>
  void for_each_chain(const Array<Bend>& path, const Visit& visit);
  void free_the_bends_left(const Array<Bend>& path);
  void add_sliders_round(Anchor anchor);
  bool settle(std::span<Slider> chain, const Bend& before, const Bend& after);
  [[nodiscard]] double rate_after(std::uint32_t crossed) const;
  void list_bends();

  const SmoothRequest& request_;
  const MeshView& mesh_;
  Array<Slider> sliders_;  // in order
  Array<Slider> freed_;
  Array<Waypoint> waypoints_;
  Array<Bend> bends_;
};

}  // namespace navkiln::funnel
