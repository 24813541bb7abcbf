#pragma once

#include <optional>
#include <span>

#include "query.hpp"

namespace navkiln {

// Where one can get to from some points, by edges and by links in their direction. It finds out
// only what it is asked. It uses the workspace's floods, so a query has one at a time.
class Reach {
 public:
  // It will be asked about places near `focus`.
  Reach(const Query& query, std::span<const MeshPoint> starts, Vec3 focus);

  // By islands alone. Where polygons are banned, that includes more than can be reached.
  [[nodiscard]] bool may_include(PolygonId polygon);

  [[nodiscard]] bool includes(PolygonId polygon) { return *includes_within(UINT64_MAX, polygon); }

  // Nothing if it takes more steps, each over one polygon. Another call goes on from there.
  [[nodiscard]] std::optional<bool> includes_within(std::uint64_t steps, PolygonId polygon);

  // The point of it that is closest to `target`. `known` is any point of it.
  [[nodiscard]] MeshPoint closest_to(Vec3 target, const MeshPoint& known);

 private:
  const Query& query_;
  Vec3 start_;
  Vec3 focus_;
  bool has_bans_;
};

// Both are on the mesh.
bool is_reachable(const Query& query, const SnappedPoint& from, const SnappedPoint& to);

}  // namespace navkiln
