#pragma once

#include <memory>
#include <navkiln/queries.hpp>
#include <optional>
#include <string_view>
#include <vector>

#include "stage_context.hpp"
#include "timeline.hpp"
#include "two_way_flood.hpp"

namespace navkiln {

// Where a query starts or ends, in the level's frame. It has a polygon if an earlier answer gave
// it.
using GivenPoint = MeshPoint;

// One of a path query's goals.
struct Target {
  std::size_t index = 0;  // among the goals
  SnappedPoint point;     // with no polygon if it is off the mesh
  double least_cost = 0;
};

// One thread's working memory, for every instance of a world. Once warm it allocates nothing.
struct Workspace {
  std::shared_ptr<const Version> pin;  // kept between queries, which saves counting references
  StageContext context;
  AreaCosts costs;
  AreaCosts costs_of_copy;
  VisitedSet marks;
  TwoWayFlood island_flood;
  TwoWayFlood polygon_flood;
  std::vector<MeshPoint> starts;
  std::vector<MeshPoint> goals;
  std::vector<Target> targets;
  Path rival;
};

// These throw for what makes no sense.
void require_radius(double radius);
Snap valid_snap(Snap snap);

// From the level's frame. `role` names the point if it is refused.
Vec3 turned_point(Frame frame, Vec3 point, std::string_view role);

// What one call works with, from its start to its end. Past its edge, points have Y up.
class Query {
 public:
  Query(const Timeline& timeline, const std::optional<Snap>& own_snap, QueryFilter own_filter,
        Workspace& own_workspace);

  // In the calling thread's workspace.
  Query(const Timeline& timeline, const std::optional<Snap>& own_snap, QueryFilter own_filter)
      : Query(timeline, own_snap, own_filter, timeline.shared_state().workspace()) {}

  // The options must outlive it.
  template <class Options>
  Query(const Timeline& timeline, const Options& options)
      : Query(timeline, options.snap, {options.costs, options.avoid, options.require}) {}

  [[nodiscard]] Vec3 turned(Vec3 point, std::string_view role) const {
    return turned_point(shared_state.frame, point, role);
  }
  [[nodiscard]] SnapRules snap_rules() const {
    return {snap, costs, filter.avoid, !filter.require.empty()};
  }
  [[nodiscard]] std::optional<SnappedPoint> snapped(const GivenPoint& point,
                                                    std::string_view role) const {
    return snapped(point, role, snap_rules());
  }
  [[nodiscard]] std::optional<SnappedPoint> snapped(const GivenPoint& point, std::string_view role,
                                                    const SnapRules& rules) const;

  // How far a given point moved to get there.
  [[nodiscard]] double moved(const GivenPoint& from, const MeshPoint& to) const {
    return distance(shared_state.frame.from_level(from.position), to.position);
  }

  // Sets `sides` to that place in each fan of polygons from which a walk may leave it.
  void list_sides(const SnappedPoint& snapped, std::vector<MeshPoint>& sides) const;

  [[nodiscard]] SurfacePoint answer(const MeshPoint& point) const;

  // Takes back all scratch memory, and hands it out anew.
  [[nodiscard]] Memory* fresh_scratch() const {
    workspace.context.begin(shared_state.seed);
    return workspace.context.scratch();
  }

  // False for none, too.
  [[nodiscard]] bool allows(PolygonId polygon) const {
    return polygon.valid() && costs.allows(view.polygons[polygon].area);
  }
  [[nodiscard]] bool allows(const Passage& passage) const {
    return passage.link != nullptr && costs.allows(passage.area) && allows(passage.from.polygon) &&
           allows(passage.to.polygon);
  }

  const SharedState& shared_state;
  Workspace& workspace;
  const Version& version;
  const MeshVersion& mesh;
  const MeshView& view;
  const QueryFilter filter;
  const AreaCosts& costs;
  const Snap snap;
};

}  // namespace navkiln
