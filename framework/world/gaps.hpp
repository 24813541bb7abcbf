#pragma once

#include <array>
#include <map>
#include <navkiln/queries.hpp>
#include <navkiln/stages/writer.hpp>
#include <optional>
#include <vector>

#include "mesh_index.hpp"
#include "settings.hpp"

namespace navkiln {

// Finds where a mesh keeps the ends of failed paths apart. It knows the mesh as patches: sets of
// allowed polygons that edges connect. Points have Y up.
class GapFinder {
 public:
  // The mesh and its index must outlive it.
  GapFinder(const NavMesh& mesh, const MeshIndex& index, const Settings& settings,
            const PathOptions& asked);

  // The path may be from a world of which this mesh is a copy. Paths between the same patches share
  // the work.
  FailedRoute explain(const Path& path);

 private:
  class Narrowest;
  using Segment = std::array<Vec3, 2>;
  using PatchId = Id<struct PatchTag>;
  using PatchLinks = Table<PatchId, std::vector<PatchId>>;

  void label_patches();
  [[nodiscard]] std::vector<bool> reached(PatchId first, const PatchLinks& links) const;
  [[nodiscard]] std::vector<PolygonId> polygons_of(const std::vector<bool>& patches) const;
  [[nodiscard]] std::optional<Segment> gap_between(PatchId start, PatchId goal) const;
  [[nodiscard]] Segment closest_points(const std::vector<PolygonId>& few,
                                       const std::vector<PolygonId>& many) const;
  void offer_from_border(PolygonId polygon, PolygonId other, bool turned, Narrowest& best) const;
  [[nodiscard]] Bounds box_of(PolygonId polygon) const;

  const NavMesh& mesh_;
  const MeshIndex& index_;
  Frame frame_;
  Snap snap_;
  AreaCosts costs_;
  Table<PolygonId, PatchId> patch_of_;  // none for a banned polygon
  PatchLinks onward_;
  PatchLinks backward_;
  std::map<std::pair<PatchId, PatchId>, std::optional<Segment>> known_;
};

}  // namespace navkiln
