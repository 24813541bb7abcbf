#include "peers/tile_cache.hpp"

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "peers/recast_parts.hpp"

namespace navkiln::peers {
namespace {

constexpr int tile_cells = 48;

void require(dtStatus status) {
  if (dtStatusFailed(status)) throw Error("DetourTileCache failed", "try a larger grid.cell");
}

std::array<float, 3> floats(Vec3 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

struct NoCompression final : dtTileCacheCompressor {
  int maxCompressedSize(const int size) override { return size; }
  dtStatus compress(const unsigned char* from, const int size, unsigned char* to, const int room,
                    int* written) override {
    *written = std::min(size, room);
    std::memcpy(to, from, *written);
    return DT_SUCCESS;
  }
  dtStatus decompress(const unsigned char* from, const int size, unsigned char* to, const int room,
                      int* written) override {
    return compress(from, size, to, room, written);
  }
};

struct LinearAllocator final : dtTileCacheAlloc {
  std::vector<std::byte> buffer = std::vector<std::byte>(1 << 20);
  std::pmr::monotonic_buffer_resource memory{buffer.data(), buffer.size()};

  void reset() override { memory.release(); }
  void* alloc(const std::size_t size) override { return memory.allocate(size); }
  void free(void* /*pointer*/) override {}
};

struct AllWalkable final : dtTileCacheMeshProcess {
  void process(dtNavMeshCreateParams* params, unsigned char* /*areas*/,
               unsigned short* flags) override {
    std::fill_n(flags, params->polyCount, 1);
  }
};

}  // namespace

class TileCache::State {
 public:
  State(const Scene& scene, const RecastSettings& settings)
      : radius(settings.agent.radius), level_(scene, settings) {
    const rcConfig& config = level_.config;
    const int columns = (config.width + tile_cells - 1) / tile_cells;
    const int rows = (config.height + tile_cells - 1) / tile_cells;
    std::vector<Layer> layers;
    for (int tile = 0; tile < columns * rows; ++tile) {
      build_layers(tile % columns, tile / columns, layers);
    }
    start(settings.agent, static_cast<int>(std::bit_ceil(layers.size())));
    for (const Layer& layer : layers) {
      dtCompressedTileRef tile = 0;
      require(cache.addTile(layer.data, layer.size, DT_COMPRESSEDTILE_FREE_DATA, &tile));
      require(cache.buildNavMeshTile(tile, &mesh));
    }
  }

  void update() {
    for (bool done = false; !done;) require(cache.update(0, &mesh, &done));
  }

  double radius;
  int failed_tiles = 0;
  dtTileCache cache;
  dtNavMesh mesh;
  dtNavMeshQuery query;

 private:
  struct Layer {
    unsigned char* data = nullptr;
    int size = 0;
  };

  void start(const Agent& agent, int most_tiles) {
    const rcConfig& config = level_.config;
    dtTileCacheParams params{.cs = config.cs,
                             .ch = config.ch,
                             .width = tile_cells,
                             .height = tile_cells,
                             .walkableHeight = static_cast<float>(agent.height),
                             .walkableRadius = static_cast<float>(agent.radius),
                             .walkableClimb = static_cast<float>(agent.climb),
                             .maxSimplificationError = config.maxSimplificationError,
                             .maxTiles = most_tiles,
                             .maxObstacles = 128};
    std::copy_n(config.bmin, 3, params.orig);
    require(cache.init(&params, &allocator_, &compressor_, &flags_));

    dtNavMeshParams tiles{.tileWidth = tile_cells * config.cs,
                          .tileHeight = tile_cells * config.cs,
                          .maxTiles = most_tiles,
                          .maxPolys = (1 << 22) / most_tiles};
    std::copy_n(config.bmin, 3, tiles.orig);
    require(mesh.init(&tiles));
    require(query.init(&mesh, 64));
  }

  void build_layers(int column, int row, std::vector<Layer>& result) {
    rcConfig config = level_.config;
    const int border = config.walkableRadius + 3;
    config.width = config.height = tile_cells + 2 * border;
    for (const auto& [axis, place] : {std::pair(0, column), std::pair(2, row)}) {
      config.bmin[axis] += static_cast<float>(place * tile_cells - border) * config.cs;
      config.bmax[axis] = config.bmin[axis] + static_cast<float>(config.width) * config.cs;
    }
    Voxels voxels(config);
    voxels.voxelize(level_);
    voxels.filter();
    voxels.open_up();
    voxels.erode();
    const Owned<rcHeightfieldLayerSet> set{rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet};
    if (!rcBuildHeightfieldLayers(&voxels.log, *voxels.open, border, config.walkableHeight, *set)) {
      ++failed_tiles;
      return;
    }

    for (int i = 0; i < set->nlayers; ++i) {
      const rcHeightfieldLayer& layer = set->layers[i];
      dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC, DT_TILECACHE_VERSION, column, row, i};
      std::copy_n(layer.bmin, 3, header.bmin);
      std::copy_n(layer.bmax, 3, header.bmax);
      std::tie(header.hmin, header.hmax) = std::pair(layer.hmin, layer.hmax);
      std::tie(header.width, header.height) = std::pair(layer.width, layer.height);
      std::tie(header.minx, header.maxx) = std::pair(layer.minx, layer.maxx);
      std::tie(header.miny, header.maxy) = std::pair(layer.miny, layer.maxy);
      Layer& built = result.emplace_back();
      require(dtBuildTileCacheLayer(&compressor_, &header, layer.heights, layer.areas, layer.cons,
                                    &built.data, &built.size));
    }
  }

  RecastLevel level_;
  NoCompression compressor_;
  LinearAllocator allocator_;
  AllWalkable flags_;
};

TileCache::TileCache(const Scene& scene, const RecastSettings& settings)
    : state_(std::make_unique<State>(scene, settings)) {}

TileCache::~TileCache() = default;

int TileCache::failed_tiles() const { return state_->failed_tiles; }

std::uint32_t TileCache::add_box(Vec3 centre, Vec3 size, double yaw_radians) {
  const Vec3 half = size * 0.5 + Vec3{state_->radius, 0, state_->radius};
  dtObstacleRef obstacle = 0;
  require(state_->cache.addBoxObstacle(floats(centre).data(), floats(half).data(),
                                       static_cast<float>(yaw_radians), &obstacle));
  state_->update();
  return obstacle;
}

void TileCache::remove(std::uint32_t obstacle) {
  require(state_->cache.removeObstacle(obstacle));
  state_->update();
}

bool TileCache::is_walkable(Vec3 point) const {
  const dtQueryFilter filter;
  dtPolyRef polygon = 0;
  std::array<float, 3> nearest{};
  require(state_->query.findNearestPoly(floats(point).data(), floats({0.1, 0.5, 0.1}).data(),
                                        &filter, &polygon, nearest.data()));
  return polygon != 0 && ground_distance(point, {nearest[0], 0, nearest[2]}) < 0.01;
}

}  // namespace navkiln::peers
