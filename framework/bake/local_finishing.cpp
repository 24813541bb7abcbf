#include "local_finishing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "finishing.hpp"
#include "mesh_index.hpp"
#include "mesh_links.hpp"
#include "passes.hpp"
#include "record_keeping.hpp"
#include "small_islands.hpp"
#include "stitch.hpp"
#include "storeys.hpp"
#include "tile_borders.hpp"
#include "tile_cutter.hpp"
#include "validation.hpp"

namespace navkiln {

namespace {

bool any_is_beside(const std::set<TileKey>& tiles, const std::set<TileKey>& others) {
  return std::ranges::any_of(tiles, [&](TileKey key) {
    bool is_beside = false;
    for_each_key({key.x - 1, key.z - 1}, {key.x + 1, key.z + 1},
                 [&](TileKey next) { is_beside |= others.contains(next); });
    return is_beside;
  });
}

}  // namespace

bool LocalFinisher::suits(const BakedLevel& base) {
  return base.recipe.island_limit() < infinity && base.outline.level.tagged_volumes.empty();
}

// A pass sums an island's area in another order, so the limit has a margin.
LocalFinisher::LocalFinisher(const BakedLevel& base, std::size_t agent)
    : base_(base),
      links_(base.outline.level.scene.links),
      agent_(agent),
      storeys_may_touch_(!storey_room_advice(base.recipe.config, base.recipe.settings,
                                             base.recipe.pipeline,
                                             base.recipe.settings.agents[agent])
                              .empty()),
      small_area_(1.001 * base.recipe.island_limit() / std::pow(base.layout.grid().cell, 2)) {
  const NavMesh empty{.agent = base.recipe.settings.agents[agent], .grid = base.layout.grid()};
  const double across = MeshIndex(empty, base.recipe.settings.snap).link_snap().across;
  link_reach_ = 2 * across + std::max(empty.agent.height, 2 * empty.agent.radius) + empty.grid.cell;
  for (std::size_t link = 0; link < links_.size(); ++link) {
    if (!links_[link].is_for(empty.agent.name)) continue;
    for (const TileKey key : tiles_near(links_[link])) links_by_tile_.emplace(key, link);
  }
}

LocalFinisher::LostLinks LocalFinisher::lost_in(const NavMesh& mesh) const {
  std::set<std::string> lost;
  for (const Link& link : links_) lost.insert(link.name);
  for (const Link& link : mesh.links) lost.erase(link.name);
  return std::make_shared<const std::set<std::string>>(std::move(lost));
}

// An island's fate may hang on a link, and a link's on the ground at both its ends. So each set of
// tiles needs a wider one to be judged in.
std::optional<TileSwap> LocalFinisher::finish(const Keys& rebaked, const TileStore& before,
                                              const TileStore& after, const Keys& parted_tiles,
                                              LostLinks& lost, Context& context) const {
  Keys changed = rebaked;
  for (const TileKey key : rebaked) {
    const auto old_tile = before.baked(key);
    const auto new_tile = after.baked(key);
    add_changed_neighbours(key, old_tile ? &old_tile->meshes.at(agent_) : nullptr,
                           new_tile ? &new_tile->meshes.at(agent_) : nullptr, base_.layout,
                           changed);
  }
  SmallIslands old_islands(before, agent_, small_area_);
  SmallIslands islands(after, agent_, small_area_);
  for (const TileKey key : Keys(changed)) {
    old_islands.add_tiles_of_small(key, changed);
    islands.add_tiles_of_small(key, changed);
  }
  LinkNumbers judged;
  add_links_near(changed, judged);
  for (const TileKey key : judged.empty() ? Keys() : changed)
    islands.add_tiles_of_small(key, changed);

  Keys window = changed;
  for (const TileKey key : changed) islands.add_tiles_to_judge(key, window);
  LinkNumbers shown;
  add_links_near(window, shown);
  if (storeys_may_touch_) {
    for (const TileKey key : changed) {
      old_islands.add_tiles_to_judge(key, window);
      if (const auto baked = after.baked(key))
        add_neighbours_at_walls(key, baked->meshes.at(agent_), base_.layout, window);
    }
    if (any_is_beside(window, parted_tiles)) return std::nullopt;
  }
  NavMesh mesh = stitched(window, after);
  if (storeys_may_touch_ && !clashing_polygons(mesh).empty()) return std::nullopt;
  run_steps(window, shown, after, mesh);

  TileSwap swap{.grid = stored_tiles(base_.layout),
                .links = renew_links(judged, mesh, lost, context)};
  mesh.walls = {};
  TileCutter cutter(mesh, swap.grid);
  for (const TileKey key : changed) {
    MeshTile tile = cutter.cut(key);
    open_borders(tile);
    const auto baked = after.baked(key);
    if (baked) tile.mesh.walls = baked->walls;
    if (baked || rebaked.contains(key))
      swap.tiles.push_back(std::make_shared<const MeshTile>(std::move(tile)));
  }
  return swap;
}

LocalFinisher::Keys LocalFinisher::tiles_near(const Link& link) const {
  Keys keys;
  const Vec3 reach{link_reach_, 0, link_reach_};
  for (const Vec3 end : {link.from, link.to}) {
    for_each_key(base_.layout.key_at(end - reach), base_.layout.key_at(end + reach),
                 [&](TileKey key) { keys.insert(key); });
  }
  return keys;
}

// Lists the links with an end near the tiles, and adds the tiles near both their ends.
void LocalFinisher::add_links_near(Keys& tiles, LinkNumbers& links) const {
  for (const TileKey key : tiles) {
    const auto [first, last] = links_by_tile_.equal_range(key);
    for (auto entry = first; entry != last; ++entry) links.insert(entry->second);
  }
  for (const std::size_t link : links) tiles.merge(tiles_near(links_[link]));
}

NavMesh LocalFinisher::stitched(const Keys& tiles, const TileStore& store) const {
  BakedTiles around;
  std::set<std::string> areas;
  for (const auto [x, z] : tiles) {
    for_each_key({x - 1, z - 1}, {x + 1, z + 1}, [&](TileKey key) {
      if (around.contains(key)) return;
      std::shared_ptr<const BakedTile> baked = store.baked(key);
      if (!baked) return;
      if (tiles.contains(key)) areas.insert(baked->area_names.begin(), baked->area_names.end());
      around.emplace(key, std::move(baked));
    });
  }
  const std::vector<std::string> names = area_list(std::move(areas));
  std::vector<const TileMesh*> meshes;
  std::vector<bool> wanted;
  for (auto& [key, baked] : around) {
    wanted.push_back(tiles.contains(key));
    if (wanted.back()) baked = with_area_names(baked, names);
    meshes.push_back(&baked->meshes.at(agent_));
  }
  const Settings& settings = base_.recipe.settings;
  NavMesh mesh = stitch(meshes, base_.layout.grid(), settings.input.frame, wanted);
  mesh.agent = settings.agents[agent_];
  mesh.area_names = names;
  return mesh;
}

// What they say of the window's rim may be untrue, so their warnings go unheard.
void LocalFinisher::run_steps(const Keys& tiles, const LinkNumbers& links, const TileStore& store,
                              NavMesh& mesh) const {
  const auto& [config, settings, pipeline] = base_.recipe;
  Level level;
  for (const std::size_t link : links) level.scene.links.push_back(links_[link]);
  if (!links.empty()) {
    BakedTiles baked;
    for (const TileKey key : tiles) {
      if (auto tile = store.baked(key)) baked.emplace(key, std::move(tile));
    }
    mesh.walls = joined_walls(baked, base_.layout);
    add_links(level.scene.links, mesh);
  }
  StageContext unheard;
  drop_blocked_links(mesh, base_.outline.level.scene, settings,
                     {pipeline.partition, pipeline.merge}, unheard);
  for (const Loaded<Pass>& pass : pipeline.passes) {
    if (!mesh.polygons.empty()) run_pass(pass, level, settings, mesh, unheard);
  }
  drop_loose_links(mesh, settings, unheard);
}

// An edge on the border may lead to a tile that the window lacks. If not, it finds no partner.
void LocalFinisher::open_borders(MeshTile& tile) const {
  const Bounds cells = base_.layout.square_on_grid(tile.key);
  const Vec3 low = base_.layout.grid().to_world(cells.low);
  const Vec3 high = base_.layout.grid().to_world(cells.high);
  tile.portals.clear();
  for (const CornerId edge : tile.mesh.corners.ids()) {
    const Vec3 start = tile.mesh.start(edge);
    const Vec3 end = tile.mesh.end(edge);
    if ((start.x == end.x && (start.x == low.x || start.x == high.x)) ||
        (start.z == end.z && (start.z == low.z || start.z == high.z))) {
      tile.portals.push_back(edge);
    }
  }
}

// Null if the mesh has the same links as before.
std::shared_ptr<const std::vector<Link>> LocalFinisher::renew_links(const LinkNumbers& judged,
                                                                    const NavMesh& mesh,
                                                                    LostLinks& lost,
                                                                    Context& context) const {
  if (judged.empty()) return nullptr;
  std::set<std::string> now = *lost;
  for (const std::size_t link : judged) {
    const std::string& name = links_[link].name;
    if (std::ranges::count(mesh.links, name, &Link::name) > 0) {
      now.erase(name);
    } else if (now.insert(name).second) {
      context.warn(
          fmt::format("the link \"{}\" has lost the floor at an end, so it is left out of {}", name,
                      mesh_label(mesh, base_.recipe.settings)));
    }
  }
  if (now == *lost) return nullptr;
  lost = std::make_shared<const std::set<std::string>>(std::move(now));
  std::vector<Link> links;
  for (const Link& link : links_) {
    if (lost->contains(link.name)) continue;
    links.push_back(link);
    links.back().agents.clear();
  }
  return std::make_shared<const std::vector<Link>>(std::move(links));
}

}  // namespace navkiln
