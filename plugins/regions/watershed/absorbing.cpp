#include <algorithm>
#include <queue>
#include <utility>

#include "region_tools.hpp"

namespace navkiln::regions {
namespace {

struct Border {
  RegionId neighbour;
  std::uint32_t length = 0;
};

class RegionGraph {
 public:
  RegionGraph(const OpenField& field, const Regions& regions, std::uint32_t min_cells,
              Memory* memory)
      : size_(regions.area.size(), 0, memory),
        absorbed_by_(regions.area.size(), memory),
        borders_(regions.area.size(), memory) {
    for (auto run = regions.of_floor.begin(); run != regions.of_floor.end();) {
      const auto end = std::find_if(run, regions.of_floor.end(),
                                    [region = *run](RegionId other) { return other != region; });
      size_[*run] += static_cast<std::uint32_t>(end - run);
      run = end;
    }
    size_[no_region] = min_cells;
    if (*std::min_element(size_.begin(), size_.end()) >= min_cells) return;
    // Only a small region asks for its borders.
    for (const FloorId floor : field.floors()) {
      const RegionId region = regions.of_floor[floor];
      if (size_[region] >= min_cells) continue;
      for (const FloorId next : field.neighbours[floor]) {
        const RegionId other = regions.of_floor[next];
        if (other == region || regions.area[other] != regions.area[region]) continue;
        Array<Border>& borders = borders_[region];
        if (borders.empty() || borders.back().neighbour != other) borders.push_back({other});
        ++borders.back().length;
      }
    }
  }

  [[nodiscard]] std::uint32_t size(RegionId region) const { return size_[region]; }

  RegionId survivor(RegionId region) {
    while (absorbed_by_[region].valid()) {
      const RegionId next = absorbed_by_[region];
      if (absorbed_by_[next].valid()) absorbed_by_[region] = absorbed_by_[next];
      region = next;
    }
    return region;
  }

  // Returns the neighbour that took the region in, or none if it has no neighbour.
  RegionId absorb(RegionId region) {
    Array<Border>& borders = borders_[region];
    add_up(borders, region);
    if (borders.empty()) return {};
    const auto longest = std::max_element(borders.begin(), borders.end(),
                                          [](Border a, Border b) { return a.length < b.length; });
    const RegionId taker = longest->neighbour;
    absorbed_by_[region] = taker;
    size_[taker] += std::exchange(size_[region], 0);
    borders_[taker].insert(borders_[taker].end(), borders.begin(), borders.end());
    return taker;
  }

 private:
  // Leaves one entry for each neighbour that still exists.
  void add_up(Array<Border>& borders, RegionId owner) {
    for (Border& border : borders) border.neighbour = survivor(border.neighbour);
    std::sort(borders.begin(), borders.end(),
              [](Border a, Border b) { return a.neighbour < b.neighbour; });
    std::size_t kept = 0;
    for (const Border border : borders) {
      if (border.neighbour == owner) continue;
      if (kept > 0 && borders[kept - 1].neighbour == border.neighbour) {
        borders[kept - 1].length += border.length;
      } else {
        borders[kept++] = border;
      }
    }
    borders.resize(kept);
  }

  Table<RegionId, std::uint32_t> size_;
  Table<RegionId, RegionId> absorbed_by_;
  Table<RegionId, Array<Border>> borders_;
};

void renumber(RegionGraph& graph, Regions& regions, Memory* memory) {
  Table<RegionId, RegionId> new_id(regions.area.size(), no_region, memory);
  Table<RegionId, Area> areas(1, Area::blocked, memory);
  for (const RegionId region : regions.ids()) {
    if (graph.size(region) > 0) new_id[region] = areas.add(regions.area[region]);
  }
  if (areas.size() == regions.area.size()) return;
  for (const RegionId region : regions.ids()) new_id[region] = new_id[graph.survivor(region)];
  for (RegionId& region : regions.of_floor) region = new_id[region];
  regions.area = std::move(areas);
}

}  // namespace

void absorb_small_regions(const OpenField& field, std::uint32_t min_cells, Regions& regions,
                          Memory* memory) {
  RegionGraph graph(field, regions, min_cells, memory);
  using Entry = std::pair<std::uint32_t, RegionId>;
  std::priority_queue<Entry, Array<Entry>, std::greater<>> smallest_first(memory);
  for (const RegionId region : regions.ids()) smallest_first.emplace(graph.size(region), region);
  while (!smallest_first.empty() && smallest_first.top().first < min_cells) {
    const auto [size, region] = smallest_first.top();
    smallest_first.pop();
    if (size != graph.size(region)) continue;  // it has grown or gone since
    const RegionId taker = graph.absorb(region);
    if (taker.valid()) smallest_first.emplace(graph.size(taker), taker);
  }
  renumber(graph, regions, memory);
}

}  // namespace navkiln::regions
