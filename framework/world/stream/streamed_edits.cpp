#include "streamed_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "budget.hpp"
#include "mesh_edits.hpp"
#include "names.hpp"
#include "streamer.hpp"

namespace navkiln::streaming {
namespace {

// An edit can only remove or move a baked link that its version knows of. So the version gets a
// stand-in for each that a list names, and windows put the true links in their place.
std::shared_ptr<const std::vector<Link>> with_stand_ins(const Streamer& streamer,
                                                        const MeshVersion& mesh,
                                                        std::span<const WorldEdit> edits) {
  std::vector<Link> links;
  for (const WorldEdit& edit : edits) {
    const auto lacks_it = [&](const std::vector<Link>& list) {
      return std::ranges::find(list, edit.name, &Link::name) == list.end();
    };
    if (streamer.file().has_link(edit.name) && lacks_it(mesh.baked_links()) && lacks_it(links)) {
      links.push_back({edit.name});
    }
  }
  if (links.empty()) return nullptr;
  links.insert(links.begin(), mesh.baked_links().begin(), mesh.baked_links().end());
  return std::make_shared<const std::vector<Link>>(std::move(links));
}

bool is_link(const WorldEdit& edit) {
  return edit.shape && std::holds_alternative<shape::Link>(*edit.shape);
}

// Carves the list's shapes once, a part of the world at a time, so that no query has to carve what
// is over the budget.
void require_within_budget(const Streamer& streamer, const Version& earlier, const Version& next,
                           std::span<const WorldEdit> edits, const EditOptions& options) {
  constexpr std::uint64_t steps_to_lay_a_polygon = 64;
  std::vector<WorldEdit> shapes;
  TileSet tiles;
  for (const WorldEdit& edit : edits) {
    const Bounds box = next.mesh().bounds_of(edit.name);
    if (!edit.shape || is_link(edit) || box.empty()) continue;
    shapes.push_back(edit);
    add_tiles(streamer.directory().touching(box), tiles);
  }
  carving::Budget budget(options.budget);
  std::vector<TileSet> parts;
  std::size_t weight = SIZE_MAX;
  for (const TileId tile : tiles) {
    budget.spend(steps_to_lay_a_polygon * streamer.directory()[tile].polygons);
    if (weight > streamer.weight_of_a_part()) {
      parts.emplace_back();
      weight = 0;
    }
    parts.back().push_back(tile);
    weight += streamer.weight_of(tile);
  }
  for (const TileSet& part : parts) {
    const Version carved(streamer.window(earlier, part)->version(), shapes,
                         {.budget = options.budget / parts.size()});
  }
}

std::vector<std::string> warnings_of_links(const SharedState& shared_state, const Version& version,
                                           std::span<const WorldEdit> edits) {
  const Streamer& streamer = *shared_state.streamer;
  std::vector<std::string> warnings;
  std::map<std::string_view, const WorldEdit*> last_of_name;
  for (const WorldEdit& edit : edits) last_of_name[edit.name] = &edit;
  for (const WorldEdit& edit : edits) {
    if (!is_link(edit) || last_of_name[edit.name] != &edit) continue;
    const auto& link = std::get<shape::Link>(*edit.shape);
    TileSet tiles;
    for (const Vec3 end : {link.from, link.to}) {
      add_tiles(
          streamer.directory().near(shared_state.frame.from_level(end), streamer.link_reach()),
          tiles);
    }
    const auto warning = streamer.window(version, tiles)->version()->mesh().link_warning(edit.name);
    if (warning) add_new(warnings, {*warning});
  }
  return warnings;
}

}  // namespace

std::shared_ptr<const Version> first_version(const SharedState& shared_state) {
  const auto version = std::make_shared<Version>(shared_state);
  version->set_stream({.serial = new_serial(),
                       .links = std::make_shared<const EditedLinks>(version->mesh(), 0),
                       .anchorage = std::make_shared<const Anchorage>()});
  return version;
}

std::shared_ptr<const Version> with_edits(const SharedState& shared_state,
                                          const std::shared_ptr<const Version>& earlier,
                                          std::span<const WorldEdit> edits,
                                          const EditOptions& options) {
  const Streamer& streamer = *shared_state.streamer;
  if (const auto edit = std::ranges::find_if(edits, is_geometry); edit != edits.end()) {
    throw Error(
        fmt::format("the edit \"{}\" is geometry, which a streamed world cannot bake", edit->name),
        "open the file whole, or change the level and bake it with --reuse");
  }
  const TileSwap swap{.links = with_stand_ins(streamer, earlier->mesh(), edits)};
  const auto next = std::make_shared<Version>(earlier, edits, options, &swap);

  StreamState state = *earlier->stream();
  state.serial = new_serial();
  const bool changes_links =
      swap.links || std::ranges::any_of(edits, [&](const WorldEdit& edit) {
        return is_link(edit) || state.links->has_name(checksum_of(edit.name));
      });
  if (changes_links) {
    state.links = std::make_shared<const EditedLinks>(next->mesh(), streamer.link_reach());
  }
  if (state.anchored && changes_links) {
    state.anchored = streamer.lay(*next, *state.links, state.anchored->tiles());
  } else if (state.anchored) {
    state.anchored = state.anchored->in(
        std::make_shared<const Version>(state.anchored->version(), edits, options));
  }
  next->set_stream(std::move(state));
  if (options.budget != UINT64_MAX)
    require_within_budget(streamer, *earlier, *next, edits, options);
  next->set_warnings(warnings_of_links(shared_state, *next, edits));
  return next;
}

std::shared_ptr<const Version> with_anchors(const SharedState& shared_state, const Version& earlier,
                                            std::vector<Anchor> anchors) {
  const Streamer& streamer = *shared_state.streamer;
  const StreamedFile& file = streamer.file();
  TileSet tiles;
  for (const auto& [point, radius] : anchors) {
    add_tiles(streamer.directory().near(shared_state.frame.from_level(point), radius), tiles);
  }
  StreamState state = *earlier.stream();
  const std::size_t weight = streamer.weight_of(tiles);
  const std::size_t of_others = *file.anchored() - state.anchorage->charge.bytes();
  file.require_room(weight, fmt::format("the {} tiles near these anchors", tiles.size()),
                    of_others);
  state.anchorage =
      std::make_shared<const Anchorage>(Anchorage{std::move(anchors), {file.anchored(), weight}});
  if (tiles.empty()) {
    state.anchored = nullptr;
  } else if (!state.anchored || state.anchored->tiles() != tiles) {
    state.anchored = streamer.lay(earlier, *state.links, std::move(tiles), state.anchored.get());
  }
  const auto next = std::make_shared<Version>(earlier, nullptr);
  next->set_stream(std::move(state));
  return next;
}

void require_valid(std::span<const Anchor> anchors) {
  for (const auto& [point, radius] : anchors) {
    if (is_finite(point) && radius >= 0) continue;
    throw Error(fmt::format("an anchor is at {},{},{} with the radius {}", point.x, point.y,
                            point.z, radius),
                "give three finite coordinates, and a radius of 0 or more");
  }
}

}  // namespace navkiln::streaming
