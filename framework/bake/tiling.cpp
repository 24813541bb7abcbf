#include "tiling.hpp"

#include <algorithm>
#include <atomic>
#include <navkiln/compiler.hpp>
#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/kit/geometry/clipping.hpp>
#include <unordered_map>
#include <utility>

#include "grid_limits.hpp"
#include "input_hash.hpp"
#include "maps.hpp"
#include "mesh_tile.hpp"
#include "parallel.hpp"

namespace navkiln {
namespace {

TileTally tally_of(const Level& level, const SceneTriangle& triangle,
                   const std::array<Vec3, 3>& corners) {
  return {.triangles = 1,
          .bounds = kit::bounds_of(corners),
          .hash = InputHash().add(corners).value() * (level.part_hashes[triangle.part] | 1)};
}

class Binning {
 public:
  Binning(const Level& level, const TileLayout& layout) : level_(level), layout_(layout) {}

  void add(std::uint32_t index) {
    const SceneTriangle& triangle = level_.scene.triangles[index];
    const std::array<Vec3, 3> corners = corners_of(level_.scene, triangle);
    const TileTally tally = tally_of(level_, triangle, corners);
    const Bounds& box = tally.bounds;
    // Most triangles are only in the tile of the one before.
    if (std::min({box.low.x - inner_.low.x, box.low.z - inner_.low.z, inner_.high.x - box.high.x,
                  inner_.high.z - box.high.z}) > 0) {
      return add_to_last(index, tally);
    }
    const Vec3 margin{layout_.margin(), 0, layout_.margin()};
    const TileKey first = layout_.key_at(box.low - margin);
    const TileKey last = layout_.key_at(box.high + margin);
    for (std::int64_t z = first.z; z <= last.z; ++z) {
      std::pair columns{first.x, last.x};
      if (first.z != last.z && first.x != last.x) {
        const Bounds row = layout_.reach({0, z});
        const Bounds in_row = kit::bounds_in_row(corners, row.low.z, row.high.z);
        if (in_row.empty()) continue;
        columns = {layout_.key_at(in_row.low - margin).x, layout_.key_at(in_row.high + margin).x};
      }
      for_each_key({columns.first, z}, {columns.second, z}, [&](TileKey key) {
        turn_to(key);
        add_to_last(index, tally);
      });
    }
  }

  [[nodiscard]] std::size_t added() const { return added_; }
  std::vector<TileFaces> bins() && { return std::move(bins_); }

 private:
  void turn_to(TileKey key) {
    if (!bins_.empty() && bins_[last_].tally.key == key) return;
    last_ = bin_at_.try_emplace(key, bins_.size()).first->second;
    if (last_ == bins_.size()) bins_.push_back({{key}, &level_});
    check_tile_count(bins_.size(), added_, layout_.side());
    const double clear = layout_.margin() + layout_.grid().cell;
    inner_ = layout_.square(key).grown({-clear, 0, -clear});
  }

  NAVKILN_ALWAYS_INLINE void add_to_last(std::uint32_t triangle, const TileTally& tally) {
    bins_[last_].tally.add(tally);
    bins_[last_].triangles.push_back(triangle);
    ++added_;
  }

  const Level& level_;
  const TileLayout& layout_;
  std::vector<TileFaces> bins_;
  std::unordered_map<TileKey, std::size_t> bin_at_;
  std::size_t last_ = 0;
  Bounds inner_;  // of the last bin's square: what lies there reaches no other
  std::size_t added_ = 0;
};

std::vector<TileFaces> tiles_of_map(const Level& level, const TileLayout& layout) {
  const GridMap& map = *level.scene.map;
  const Bounds bounds = bounds_of(map);
  const TileKey last = layout.key_at(bounds.high);
  check_tile_count((last.x + 1) * (last.z + 1), 0, layout.side());
  std::vector<TileFaces> tiles;
  for_each_key({}, last, [&](TileKey key) {
    if (const std::optional<Tile> tile = layout.tile(key, bounds)) {
      tiles.push_back({{key, 0, bounds, hash_of_cells(map, *tile)}, &level});
    }
  });
  return tiles;
}

}  // namespace

Tiling::Tiling(const Level& level, const TileLayout& layout, int threads) {
  if (level.scene.map) {
    tiles_ = tiles_of_map(level, layout);
    return;
  }
  constexpr std::size_t run_length = 1 << 16;
  const std::size_t count = level.scene.triangles.size();
  std::vector<std::vector<TileFaces>> runs(count / run_length + 1);
  std::atomic<std::size_t> binned = 0;
  ParallelLoop(runs.size(), threads).run([&](std::size_t run, int /*job*/) {
    Binning binning(level, layout);
    for (std::size_t i = run * run_length; i < std::min(count, (run + 1) * run_length); ++i) {
      binning.add(static_cast<std::uint32_t>(i));
    }
    check_tile_count(0, binned += binning.added(), layout.side());
    runs[run] = std::move(binning).bins();
  });

  std::vector<TileFaces> bins;
  for (std::vector<TileFaces>& run : runs)
    std::ranges::move(std::exchange(run, {}), std::back_inserter(bins));
  std::ranges::stable_sort(bins, {}, [](const TileFaces& bin) { return bin.tally.key; });
  for (TileFaces& bin : bins) {
    if (tiles_.empty() || tiles_.back().tally.key != bin.tally.key) {
      tiles_.push_back(std::move(bin));
      continue;
    }
    tiles_.back().tally.add(bin.tally);
    std::ranges::copy(std::exchange(bin.triangles, {}),
                      std::back_inserter(tiles_.back().triangles));
  }
  check_tile_count(tiles_.size(), 0, layout.side());
}

const TileFaces* Tiling::faces_in(TileKey key) const {
  const auto found = std::ranges::lower_bound(tiles_, key, {},
                                              [](const TileFaces& tile) { return tile.tally.key; });
  return found != tiles_.end() && found->tally.key == key ? &*found : nullptr;
}

TileFaces all_faces_in(TileKey key, const Level& level) {
  TileFaces faces{{key}, &level};
  faces.triangles.reserve(level.scene.triangles.size());
  for (const SceneTriangle& triangle : level.scene.triangles) {
    faces.triangles.push_back(static_cast<std::uint32_t>(faces.triangles.size()));
    faces.tally.add(tally_of(level, triangle, corners_of(level.scene, triangle)));
  }
  return faces;
}

Array<GridTriangle> grid_triangles(const TileFaces& faces, const TileLayout& layout,
                                   Memory* memory) {
  const Level& level = *faces.level;
  Array<GridTriangle> triangles(memory);
  triangles.reserve(faces.triangles.size());
  for (const std::uint32_t number : faces.triangles) {
    const SceneTriangle& triangle = level.scene.triangles[number];
    const auto [slope, is_turned] = level.facings[number];
    const auto corner = [&](int i) {
      return layout.on_grid(level.scene.vertices[triangle.vertices[i]]);
    };
    GridTriangle& placed = triangles.emplace_back();
    placed.corners = {corner(0), corner(is_turned ? 2 : 1), corner(is_turned ? 1 : 2)};
    placed.slope = slope;
    placed.area = level.part_areas[triangle.part];
  }
  return triangles;
}

}  // namespace navkiln
