#pragma once

#include <algorithm>
#include <navkiln/stages/planner.hpp>

namespace navkiln::astar {

inline bool may_take(const Passage& passage, const MeshView& mesh, const AreaCosts& costs) {
  return passage.link != nullptr && costs.allows(passage.area) &&
         costs.allows(mesh.polygons[passage.to.polygon].area);
}

// Lower bounds on the cost of a way to the goal through some links. Such a way must get to the
// first of them, pay for the last, and go on from there.
class LinkBound {
 public:
  // `to_go` is the least that the link and the walk from its exit to the goal can cost.
  void add(Vec3 entrance, double to_go) {
    entrances_.add(entrance);
    from_entrance_ = std::min(from_entrance_, to_go);
  }

  [[nodiscard]] double from_entrance() const { return from_entrance_; }

  // The lesser of `on_foot` and the bound from `point`, where no length costs less than `rate`.
  [[nodiscard]] double lower(double on_foot, Vec3 point, double rate) const {
    if (!(on_foot > from_entrance_)) return on_foot;  // NaN too, from a portal of no width
    const Vec3 entrance{std::clamp(point.x, entrances_.low.x, entrances_.high.x), 0,
                        std::clamp(point.z, entrances_.low.z, entrances_.high.z)};
    return std::min(on_foot, rate * ground_distance(point, entrance) + from_entrance_);
  }

 private:
  Bounds entrances_;
  double from_entrance_ = infinity;
};

// What one search needs to know of the links that it may take. By default there are none.
struct OpenLinks {
  bool any = false;
  LinkBound shortcuts;           // those that cost less than the straight line between their ends
  double least_cost = infinity;  // of a whole way through one of those

  double least_detour = infinity;  // the cost of a way through any link, if there are no shortcuts

  static OpenLinks of(const SearchRequest& request);
};

}  // namespace navkiln::astar
