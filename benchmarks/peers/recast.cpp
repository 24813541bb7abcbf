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
    outlined_.build_regions(regions_, 0);
    finished("regions");
    outlined_.trace();
    finished("contours");
    outlined_.partition();
    finished("partition");
    outlined_.add_detail();
    finished("detail");

    result.polygons = outlined_.mesh->npolys;
    result.islands = count_islands(*outlined_.mesh);
    result.area = ground_area(*outlined_.mesh);
    return result;
  }

 private:
  RecastSettings::Regions regions_;
  RecastLevel level_;
  Voxels voxels_{level_.config};
  Outlined outlined_{voxels_};
};

}  // namespace

RecastResult bake_with_recast(const Scene& scene, const RecastSettings& settings) {
  return SoloMesh(scene, settings).bake();
}

}  // namespace navkiln::peers
