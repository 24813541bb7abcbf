#pragma once

#include <navkiln/mesh_queries.hpp>
#include <optional>

namespace navkiln {

struct WalkRequest {
  MeshPoint from;
  MeshPoint to;
  const AreaCosts& costs;
};

// `MeshQueries::walk_straight`. Along an edge between two areas, the cheaper one counts.
std::optional<double> walk_line(const MeshView& mesh, double epsilon, const WalkRequest& request,
                                Corridor* crossed);

struct CastEnd {
  MeshPoint point;  // its height is not set
  CornerId wall;    // that stopped it; none if it arrived, or the start itself is forbidden
};

// Walks as far as it can towards `request.to`, whose polygon is none.
CastEnd cast_line(const MeshView& mesh, double epsilon, const WalkRequest& request);

}  // namespace navkiln
