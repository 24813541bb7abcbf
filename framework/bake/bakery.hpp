#pragma once

#include <memory>
#include <navkiln/bake.hpp>
#include <vector>

#include "baked_tile.hpp"
#include "dump.hpp"
#include "recipe.hpp"
#include "scheduler.hpp"
#include "tile_shells.hpp"

namespace navkiln {

// What tells a volume from any other.
std::uint64_t hash_of(const Volume& volume);

// Whether a volume of those bounds can change the tile.
bool reaches(const Bounds& volume, TileKey key, const TileLayout& layout);

// A guess, to compare tiles by. It is 0 for one that is not baked.
std::size_t cost_of(const TileTally& tally, const TileLayout& layout);

struct TileOrder {
  const TileFaces* faces = nullptr;
  std::shared_ptr<const BakedTile> earlier;  // from another bake, if there is one
  bool is_in_doubt = true;                   // whether its premises may have changed
  bool keeps_recipe = false;  // it stands even if another build of navkiln or a plugin made it
};

struct Batch {
  BakedTiles tiles;
  std::vector<TileKey> baked;  // the others were reused
  Report report;               // without the tiles' warnings
};

// Bakes tiles of one level, unless an earlier bake of theirs is still right.
class Bakery {
 public:
  // All must outlive it. `level` need have no triangles.
  Bakery(const Recipe& recipe, std::uint64_t recipe_hash, const TileLayout& layout,
         const Level& level, const TiledLevel& faces, Amount whole);

  // Orders for tiles with no cells are skipped.
  Batch bake(std::vector<TileOrder> orders, const BakeOptions& options, Dump* dump = nullptr,
             const SideJob& meanwhile = {});

  // As `for_each_tile` takes them.
  void use_warm(const kit::Pool<StageContext>& contexts) { warm_ = &contexts; }

  [[nodiscard]] ShellSurvey& survey() { return survey_; }

 private:
  struct Job;

  [[nodiscard]] std::uint64_t inputs_of(const TileTally& tally) const;
  std::shared_ptr<const BakedTile> reuse(const TileOrder& order, StageContext& context);
  std::shared_ptr<const BakedTile> bake_tile(const Job& job, StageContext& context);

  const Recipe& recipe_;
  std::uint64_t recipe_hash_;
  const TileLayout& layout_;
  const Level& level_;
  std::vector<Level> layers_;                              // of a 2D map
  std::vector<std::pair<Bounds, std::uint64_t>> volumes_;  // with their hashes
  ShellSurvey survey_;
  const kit::Pool<StageContext>* warm_ = nullptr;
};

}  // namespace navkiln
