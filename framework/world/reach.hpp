#pragma once

#include <span>

#include "query.hpp"

namespace navkiln {

// Where one can get to from some points, by edges and by links in their direction. It uses the
// workspace's marks, so a thread has one at a time.
class Reach {
 public:
  // By islands alone. Where polygons are banned, that includes more than can be reached.
  static Reach of_islands(const Query& query, std::span<const MeshPoint> starts);

  // It may leave out the rest, once it has reached any of `goals`.
  static Reach exact(const Query& query, std::span<const MeshPoint> starts,
                     std::span<const MeshPoint> goals = {});

  [[nodiscard]] bool includes(PolygonId polygon) const;
  [[nodiscard]] bool includes_any(std::span<const MeshPoint> points) const;

  // The point of it that is closest to `target`. `known` is any point of it.
  [[nodiscard]] MeshPoint closest_to(Vec3 target, const MeshPoint& known) const;

 private:
  Reach(const Query& query, bool by_islands) : query_(query), by_islands_(by_islands) {}

  void begin(std::span<const MeshPoint> starts) const;
  void add(PolygonId polygon) const;

  const Query& query_;
  bool by_islands_;
};

// Both are on the mesh.
bool is_reachable(const Query& query, const SnappedPoint& from, const SnappedPoint& to);

}  // namespace navkiln
