#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "level_state.hpp"
#include "mesh_tile.hpp"

namespace navkiln {

// Finishes only the tiles of one agent's mesh that some new ones change, just as a bake of the
// whole level would.
class LocalFinisher {
 public:
  // The names of the level's links that the agent's mesh lacks.
  using LostLinks = std::shared_ptr<const std::set<std::string>>;

  // It cannot if a step looks at the whole mesh.
  static bool suits(const BakedLevel& base);

  LocalFinisher(const BakedLevel& base, std::size_t agent);

  [[nodiscard]] LostLinks lost_in(const NavMesh& mesh) const;

  // Nothing if storeys touch near those tiles, or did: parting them needs the whole mesh.
  std::optional<TileSwap> finish(const std::set<TileKey>& rebaked, const TileStore& before,
                                 const TileStore& after, const std::set<TileKey>& parted_tiles,
                                 LostLinks& lost, Context& context) const;

 private:
  using Keys = std::set<TileKey>;
  using LinkNumbers = std::set<std::size_t>;

  void add_links_near(Keys& tiles, LinkNumbers& links) const;
  [[nodiscard]] Keys tiles_near(const Link& link) const;
  [[nodiscard]] NavMesh stitched(const Keys& tiles, const TileStore& store) const;
  void run_steps(const Keys& tiles, const LinkNumbers& links, const TileStore& store,
                 NavMesh& mesh) const;
  void open_borders(MeshTile& tile) const;
  [[nodiscard]] std::shared_ptr<const std::vector<Link>> renew_links(const LinkNumbers& judged,
                                                                     const NavMesh& mesh,
                                                                     LostLinks& lost,
                                                                     Context& context) const;

  const BakedLevel& base_;
  const std::vector<Link>& links_;  // the level's
  std::size_t agent_;
  bool storeys_may_touch_;
  double small_area_;  // in cells
  double link_reach_;  // how far from an end the ground decides where it snaps
  std::multimap<TileKey, std::size_t> links_by_tile_;
};

}  // namespace navkiln
