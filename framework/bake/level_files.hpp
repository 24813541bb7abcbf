#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <navkiln/shard.hpp>
#include <set>
#include <vector>

#include "conventions.hpp"
#include "recipe.hpp"
#include "tiling.hpp"

namespace navkiln {

// A level of many files, of which a shard holds only its own part in memory. It reads them one at a
// time: all, to learn where they lie, and then again those that it needs.
class LevelFiles final : public TiledLevel {
 public:
  LevelFiles(std::vector<std::filesystem::path> files, const Config& config, Shard shard,
             StageContext& context);

  [[nodiscard]] const Recipe& recipe() const { return *recipe_; }  // suited to the files
  [[nodiscard]] Convention convention() const { return convention_; }
  [[nodiscard]] const std::set<std::string>& named_files() const { return named_files_; }
  [[nodiscard]] const std::vector<TileTally>& tallies() const { return tallies_; }

  // It has the whole level's extent and amount, but only the triangles in and round the shard.
  [[nodiscard]] const Level& level() const { return own_->level; }

  // Those beyond the shard are read when a shell leads there.
  [[nodiscard]] const TileFaces* faces_in(TileKey key) const override;

 private:
  // Some tiles' triangles.
  struct Patch {
    std::set<TileKey> keys;
    Level level;
    std::unique_ptr<Tiling> tiling;
  };

  [[nodiscard]] bool survey(const Config& config, StageContext& context);
  [[nodiscard]] Level faces_of(Scene scene) const;
  [[nodiscard]] std::unique_ptr<Patch> gather(std::set<TileKey> keys) const;
  [[nodiscard]] const TileTally* tally_of(TileKey key) const;

  std::vector<std::filesystem::path> files_;
  Conversion conversion_;
  Convention convention_;
  std::unique_ptr<Recipe> recipe_;
  std::set<std::string> named_files_;
  Level outline_;                                // with no triangles
  std::vector<std::vector<TileKey>> file_keys_;  // the tiles that each file reaches
  std::vector<TileTally> tallies_;

  std::unique_ptr<Patch> own_;
  mutable std::mutex reading_;
  mutable std::map<TileKey, std::unique_ptr<Patch>> others_;  // by their first keys
};

}  // namespace navkiln
