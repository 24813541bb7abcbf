#include "peers/recast.hpp"

#include <span>

#include "peers/recast_parts.hpp"
#include "stopwatch.hpp"

namespace navkiln::peers {
namespace {

double ground_area(const rcPolyMesh& mesh) {
  const auto vertex = [&](std::size_t index) {
    return Vec3{1.0 * mesh.verts[3 * index], 0, 1.0 * mesh.verts[3 * index + 2]};
  };
  double twice = 0;
  for (int polygon = 0; polygon < mesh.npolys; ++polygon) {
    const unsigned short* ring = mesh.polys + 2 * mesh.nvp * polygon;
    for (int i = 2; i < mesh.nvp && ring[i] != RC_MESH_NULL_IDX; ++i) {
      twice += turn(vertex(ring[0]), vertex(ring[i - 1]), vertex(ring[i]));
    }
  }
  return twice / 2 * mesh.cs * mesh.cs;
}

std::size_t count_islands(const rcPolyMesh& mesh) {
  std::size_t islands = 0;
  std::vector<bool> reached(mesh.npolys);
  for (int seed = 0; seed < mesh.npolys; ++seed) {
    if (reached[seed]) continue;
    ++islands;
    reached[seed] = true;
    for (std::vector<int> open{seed}; !open.empty();) {
      const std::span neighbours(mesh.polys + (2 * open.back() + 1) * mesh.nvp, mesh.nvp);
      open.pop_back();
      for (const int next : neighbours) {
        if (next >= mesh.npolys || reached[next]) continue;
        reached[next] = true;
        open.push_back(next);
      }
    }
  }
  return islands;
}

class SoloMesh {
 public:
  SoloMesh(const Scene& scene, const RecastSettings& settings)
      : regions_(settings.regions), level_(scene, settings) {}

  RecastResult bake() {
    RecastResult result;
    bench::Stopwatch stopwatch;
    const auto finished = [&](const char* stage) {
      result.bake_ms += result.stage_ms[stage] = stopwatch.lap_ms();
    };

    voxels_.voxelize(level_);
    finished("voxelizer");
    voxels_.filter();
    finished("filters");
    voxels_.open_up();
    finished("open_field");
    voxels_.erode();
    finished("erosion");
    build_regions();
    finished("regions");
    log_.require(rcBuildContours(&log_, *voxels_.open, config_.maxSimplificationError,
                                 config_.maxEdgeLen, *contours_));
    finished("contours");
    log_.require(rcBuildPolyMesh(&log_, *contours_, config_.maxVertsPerPoly, *mesh_));
    finished("partition");
    log_.require(rcBuildPolyMeshDetail(&log_, *mesh_, *voxels_.open, config_.detailSampleDist,
                                       config_.detailSampleMaxError, *detail_));
    finished("detail");

    result.polygons = mesh_->npolys;
    result.islands = count_islands(*mesh_);
    result.area = ground_area(*mesh_);
    return result;
  }

 private:
  void build_regions() {
    const bool watershed = regions_ == RecastSettings::Regions::watershed;
    if (watershed) log_.require(rcBuildDistanceField(&log_, *voxels_.open));
    const auto build = watershed ? rcBuildRegions : rcBuildRegionsMonotone;
    log_.require(build(&log_, *voxels_.open, 0, config_.minRegionArea, config_.mergeRegionArea));
  }

  RecastSettings::Regions regions_;
  RecastLevel level_;
  Voxels voxels_{level_.config};
  const rcConfig& config_ = level_.config;
  Log& log_ = voxels_.log;
  Owned<rcContourSet> contours_{rcAllocContourSet(), rcFreeContourSet};
  Owned<rcPolyMesh> mesh_{rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> detail_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

}  // namespace

RecastResult bake_with_recast(const Scene& scene, const RecastSettings& settings) {
  return SoloMesh(scene, settings).bake();
}

}  // namespace navkiln::peers
