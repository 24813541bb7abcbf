#include "streamer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "version.hpp"

namespace navkiln::streaming {

Streamer::Streamer(std::shared_ptr<const StreamedFile> file, std::uint16_t agent, Snap link_snap)
    : file_(std::move(file)), agent_(agent), link_snap_(link_snap) {}

bool Streamer::snaps_links_as_stored() const {
  const Snap stored = directory().overview().link_snap;
  return stored.across == link_snap_.across && stored.height == link_snap_.height;
}

std::size_t Streamer::weight_of(TileId tile) const {
  return file_->read_size(agent_, tile) + file_->laid_size(agent_, tile);
}

std::size_t Streamer::weight_of(const TileSet& tiles) const {
  std::size_t weight = 0;
  for (const TileId tile : tiles) weight += weight_of(tile);
  return weight;
}

std::size_t Streamer::weight_of_a_part() const {
  return std::min<std::size_t>(file_->room() / 4, 32 << 20);
}

std::shared_ptr<const Window> Streamer::window(const Version& version, const TileSet& tiles) const {
  const StreamState& state = *version.stream();
  if (state.anchored && state.anchored->has_all(tiles)) return state.anchored;
  return file_->cache().get(CacheKey(this, CacheKey::Kind::window).add(state.serial).add_all(tiles),
                            [&] { return lay(version, *state.links, tiles); });
}

std::shared_ptr<const Window> Streamer::lay(const Version& version, const EditedLinks& links,
                                            TileSet tiles, const Window* earlier) const {
  add_ground_of_link_ends(links, tiles);
  file_->require_room(weight_of(tiles),
                      fmt::format("the {} tiles that this needs at once", tiles.size()));
  std::vector<std::shared_ptr<const StoredTile>> sources;
  std::map<std::uint32_t, const Link*> numbered_links;
  std::size_t laid_size = 0;
  TileSwap swap{directory().grid()};
  for (const TileId id : tiles) {
    const bool is_laid = earlier != nullptr && earlier->has(id);
    const auto& tile =
        sources.emplace_back(is_laid ? earlier->source(id) : file_->tile(agent_, id));
    if (!is_laid) swap.tiles.push_back(tile);
    laid_size += file_->laid_size(agent_, id);
    for (std::size_t i = 0; i < tile->mesh.links.size(); ++i) {
      numbered_links.emplace(tile->numbers.links[i], &tile->mesh.links[i]);
    }
  }
  for (const TileId id : earlier != nullptr ? earlier->tiles() : TileSet()) {
    if (std::ranges::binary_search(tiles, id)) continue;
    swap.tiles.push_back(std::make_shared<const MeshTile>(MeshTile{directory()[id].key}));
  }

  // An end whose own ground is missing might snap to some other.
  const auto has_ground = [&](Vec3 end) {
    return std::ranges::includes(tiles, directory().near(end, link_snap_.across));
  };
  const auto baked = std::make_shared<std::vector<Link>>();
  for (const auto& [number, link] : numbered_links) {
    if (has_ground(link->from) && has_ground(link->to)) baked->push_back(*link);
  }
  swap.links = baked;

  constexpr std::size_t for_a_link = 1024;
  constexpr std::size_t for_a_version = 16 << 10;
  auto charge = std::make_shared<const Charge>(
      file_->cache().charge(for_a_version + laid_size + baked->size() * for_a_link));
  const Version& base = earlier != nullptr ? *earlier->version() : version;
  return std::make_shared<const Window>(std::make_shared<const Version>(base, &swap),
                                        std::move(sources), std::move(charge), directory());
}

// An added link cannot be left out of a window, so that gets all the ground round its end.
void Streamer::add_ground_of_link_ends(const EditedLinks& links, TileSet& tiles) const {
  for (TileSet fresh = tiles; !fresh.empty();) {
    TileSet more;
    for (const TileId tile : fresh) {
      links.for_each_end_near(directory().box_of(tile), [&](Vec3 end, Vec3 /*other*/) {
        add_tiles(directory().near(end, link_snap_.across), more);
      });
    }
    fresh.clear();
    std::ranges::set_difference(more, tiles, std::back_inserter(fresh));
    add_tiles(fresh, tiles);
  }
}

const MeshSet& Streamer::whole() const {
  return whole_.get([&] {
    MeshSet set = MeshSet::load(file_->source());
    set.record.reset();
    return set;
  });
}

}  // namespace navkiln::streaming
