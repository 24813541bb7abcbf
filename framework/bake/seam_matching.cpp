#include "seam_matching.hpp"

#include <algorithm>
#include <navkiln/error.hpp>
#include <tuple>

#include "point_text.hpp"

namespace navkiln {
namespace {

struct Entry {
  const Seam* seam = nullptr;
  SeamId id;

  [[nodiscard]] auto border() const { return std::pair(seam->runs_along_z(), seam->line); }
  [[nodiscard]] bool on_low_side() const { return seam->side == high_x || seam->side == high_z; }
};

std::vector<Entry> sorted_along_borders(std::span<const TileMesh* const> tiles) {
  std::vector<Entry> entries;
  for (std::uint32_t tile = 0; tile < tiles.size(); ++tile) {
    for (std::uint32_t index = 0; index < tiles[tile]->seams.size(); ++index) {
      entries.push_back({&tiles[tile]->seams[index], {tile, index}});
    }
  }
  std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return std::pair(a.border(), a.seam->first) < std::pair(b.border(), b.seam->first);
  });
  return entries;
}

}  // namespace

std::vector<SeamMatch> match_seams(std::span<const TileMesh* const> tiles) {
  std::vector<Entry> entries = sorted_along_borders(tiles);
  std::vector<SeamMatch> matches;
  for (auto one = entries.begin(); one != entries.end(); ++one) {
    const Seam& seam = *one->seam;
    for (auto other = one + 1; other != entries.end() && other->border() == one->border() &&
                               other->seam->first < seam.last;
         ++other) {
      const double first = other->seam->first;
      const bool same_floors = seam.floor_at(first) == other->seam->floors.front();
      if (!same_floors || other->on_low_side() == one->on_low_side()) continue;
      const double last = std::min(seam.last, other->seam->last);
      matches.push_back(one->on_low_side() ? SeamMatch{one->id, other->id, first, last}
                                           : SeamMatch{other->id, one->id, first, last});
    }
  }
  return matches;
}

void require_partner(const TileMesh& tile, const Seam& seam, double matched_cells, const Grid& grid,
                     Frame frame) {
  if (tile.exact_walls || matched_cells == seam.last - seam.first) return;
  throw PluginError(
      "two tiles disagree about their border at " +
          point_text(grid.to_world(tile.vertices[tile.corners[seam.edge]]), frame),
      "a plugin moved the border, or treats the halo unlike the core: bake with --check to "
      "learn more, or with grid.tile = 0");
}

}  // namespace navkiln
