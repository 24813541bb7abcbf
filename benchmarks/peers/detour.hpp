#pragma once

#include <DetourNavMeshQuery.h>

#include <array>
#include <memory>
#include <navkiln/mesh_queries.hpp>
#include <navkiln/nav_mesh.hpp>
#include <span>
#include <vector>

namespace navkiln::peers {

// Detour's path queries on one of our meshes, for one thread. Its node pool and buffers hold the
// whole mesh, so that no search is cut short, and no more, since it clears them for each search.
class Detour {
 public:
  // It has the mesh's links. `costs` are by area type, or else all 1.
  Detour(const NavMesh& mesh, Snap snap, std::span<const double> costs = {});

  // Snaps both ends, searches, and straightens the path. False unless it reaches the goal.
  bool find_path(Vec3 from, Vec3 to);

  // Of the last path found, seen from above.
  [[nodiscard]] double ground_length() const;

  // That length, weighted by the costs of the areas and links that the path crosses.
  [[nodiscard]] double ground_cost();

  [[nodiscard]] int polygons() const { return polygons_; }  // once cut to six corners

 private:
  struct End {
    dtPolyRef polygon = 0;
    std::array<float, 3> position{};
  };

  [[nodiscard]] Vec3 point(int i) const { return {points_[3 * i], 0, points_[3 * i + 2]}; }

  Vec3 origin_;
  int polygons_ = 0;
  std::shared_ptr<dtNavMesh> mesh_;
  std::shared_ptr<dtNavMeshQuery> query_;
  dtQueryFilter filter_;
  std::array<float, 3> reach_;
  End start_;
  End goal_;
  std::vector<dtPolyRef> corridor_;
  int crossed_ = 0;
  std::vector<float> points_;
  int point_count_ = 0;
};

}  // namespace navkiln::peers
