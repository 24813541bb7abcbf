#include <fmt/format.h>

#include <algorithm>
#include <navkiln/bake.hpp>

#include "bake_result.hpp"
#include "file_header.hpp"
#include "file_reading.hpp"
#include "finishing.hpp"
#include "level_walls.hpp"
#include "record_keeping.hpp"
#include "tile_geometry.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

std::string text_of(Shard shard) { return fmt::format("{}/{}", shard.index, shard.count); }

// The first line of one text that the other lacks.
std::string first_other_line(std::string_view text, std::string_view other) {
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(text, other).in1 - text.begin());
  const std::size_t start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  return std::string(text.substr(start, text.find('\n', start) - start));
}

// Gathers the parts of one bake, and refuses any that does not belong.
class Parts {
 public:
  void add(const MeshSet& part, const std::string& name) {
    if (!part.record || part.record->shard.count == 1 || !part.record->outline) {
      throw Error(name + ": this is a whole mesh, and no part of one",
                  "give only what `navkiln bake --shard K/N` wrote");
    }
    const BakeRecord& record = *part.record;
    LevelOutline outline = decoded({name}, [&] { return LevelOutline::from(*record.outline); });
    if (names_.empty()) {
      first_ = part;
      first_.record = std::make_shared<const BakeRecord>(BakeRecord{record.shard});
      first_name_ = name;
      outline_ = outline;
    }
    if (const std::string reason = mismatch_of(part, outline); !reason.empty()) {
      throw Error(fmt::format("{}: this part does not go with {}: {}", name, first_name_, reason),
                  "bake all the parts with the same level, config, plugins and N");
    }
    if (const auto [known, is_new] = names_.try_emplace(record.shard.index, name); !is_new) {
      throw Error(
          fmt::format("{} and {} are both the part {}", known->second, name, text_of(record.shard)),
          "give each part once; the parts N/N and 0/N are the same");
    }
    for (const auto& [key, block] : record.baked) {
      tiles_.emplace(key, decoded({name}, [&, &own = block] { return BakedTile::from(own); }));
    }
    geometry_.insert(record.geometry.begin(), record.geometry.end());
    for (const auto& [part_name, box] : outline.parts) outline_.parts[part_name].add(box);
  }

  void require_all() const {
    constexpr std::size_t most_named = 16;
    const int count = first_.record->shard.count;
    const std::size_t missing = count - names_.size();
    std::vector<std::string> named;
    for (int index = 0; index < count && named.size() < most_named; ++index) {
      if (!names_.contains(index)) named.push_back(text_of({index, count}));
    }
    if (missing == 0) return;
    throw Error(
        fmt::format("the {} {}{} of the bake of {} {} missing", missing == 1 ? "part" : "parts",
                    fmt::join(named, ", "),
                    missing > most_named ? fmt::format(" and {} more", missing - most_named) : "",
                    first_name_, missing == 1 ? "is" : "are"),
        fmt::format("make it with `navkiln bake LEVEL... -o PART --shard {}`", named.front()));
  }

  BakeResult join(const Config& plugins, bool check) && {
    const Clock::time_point start = Clock::now();
    const Recipe recipe = Recipe::stored_in(first_, plugins);
    Level level = outline_.level;
    const TileLayout layout = recipe.layout_for(level);
    if (recipe.island_limit() == infinity) add_all_geometry(geometry_, layout, level);
    StageContext context;
    const WallPanels walls = run_step("wall_panels", context, [&] {
      return level.scene.map ? find_map_walls(level, layout.grid().cell)
                             : joined_walls(tiles_, layout);
    });

    BakeResult result{.meshes = first_, .tiles = {.reused = tiles_.size()}};
    Finished finished = finish_meshes(
        {recipe, layout, level, tiles_, walls, first_name_ + " and the other parts", check},
        context);
    result.meshes.meshes = std::move(finished.meshes);
    outline_.parted_tiles = std::move(finished.parted_tiles);
    outline_.recipe = outline_.identity = 0;
    result.meshes.record =
        make_record(recipe, layout, {}, tiles_, std::move(geometry_), std::move(outline_));
    result.bake_ms = ms_since(start);
    add_report(context.report(), recipe.config, result);
    return result;
  }

 private:
  // Empty if there is none.
  [[nodiscard]] std::string mismatch_of(const MeshSet& part, const LevelOutline& outline) const {
    const Shard shard = part.record->shard;
    if (shard.count != first_.record->shard.count) {
      return fmt::format("it is one of {} parts, and that is one of {}", shard.count,
                         first_.record->shard.count);
    }
    if (part.config != first_.config) {
      return fmt::format("its config has `{}` where that has `{}`",
                         first_other_line(part.config, first_.config),
                         first_other_line(first_.config, part.config));
    }
    if (outline.identity != outline_.identity) return "it was baked from another level";
    if (outline.recipe != outline_.recipe) {
      return "it was baked by another build of navkiln or of a plugin";
    }
    return {};
  }

  BakedTiles tiles_;
  RecordBlocks geometry_;
  LevelOutline outline_;
  MeshSet first_;
  std::string first_name_;
  std::map<int, std::string> names_;  // by shard
};

}  // namespace

BakeResult join_parts(const std::vector<fs::path>& parts, const Config& plugins,
                      const BakeOptions& options) {
  if (parts.empty()) throw Error("there is no part to join", "name all the parts of one bake");
  const Clock::time_point start = Clock::now();
  Parts gathered;
  for (const fs::path& file : parts) {
    MeshSet part = read_mesh_file(file);
    if (parts.size() == 1 && part.record && part.record->shard.count == 1) {
      const std::size_t tiles = part.record->baked.size();
      return {.meshes = std::move(part), .read_ms = ms_since(start), .tiles = {.reused = tiles}};
    }
    gathered.add(part, file.string());
  }
  gathered.require_all();
  const double read_ms = ms_since(start);
  BakeResult result = std::move(gathered).join(plugins, options.check);
  result.read_ms = read_ms;
  return result;
}

}  // namespace navkiln
