#include "ratio_split.hpp"

#include <algorithm>
#include <navkiln/stages/partition.hpp>
#include <optional>

#include <navkiln/kit/geometry/rings.hpp>
#include "floor_walk.hpp"

namespace navkiln {
namespace {

// One outline as the splitter takes it.
struct Border {
  ratio_split::Rings rings;
  Table<CornerId, VertexId> vertices;
};

// Where rings share a vertex, each arriving edge goes on by the sharpest left turn. A hole that
// touches another ring thus becomes part of it.
void untangle_shared_vertices(Border& border, Memory* memory) {
  ratio_split::Rings& rings = border.rings;
  Array<std::pair<VertexId, CornerId>> leaving(memory);
  for (const CornerId id : rings.ids()) leaving.emplace_back(border.vertices[id], id);
  std::sort(leaving.begin(), leaving.end());
  const auto end_of = [&](CornerId edge) { return rings[rings[edge].after].position; };
  for (auto& [before, after] : rings) {
    const std::pair first(border.vertices[after], CornerId(0));
    for (auto rival = std::lower_bound(leaving.begin(), leaving.end(), first);
         rival != leaving.end() && rival->first == first.first; ++rival) {
      if (kit::points_inward(before, rings[after].position, end_of(after), end_of(rival->second))) {
        after = rival->second;
      }
    }
  }
}

Border border_of(const Outlines& outlines, const Outline& outline, Memory* memory) {
  Border border{ratio_split::Rings(memory), Table<CornerId, VertexId>(memory)};
  for (const IdRange<CornerId> ring : outlines.rings[outline.rings]) {
    const IdRange<CornerId> copy{border.rings.next_id(), border.rings.next_id() + ring.size()};
    for (const CornerId corner : ring) {
      border.rings.add({outlines.position(corner), copy.after(border.rings.next_id())});
      border.vertices.add(outlines.corners[corner].vertex);
    }
  }
  untangle_shared_vertices(border, memory);
  return border;
}

void count_cuts(const Array<ratio_split::Cut>& cuts, Context& context) {
  using enum ratio_split::Cut::Reason;
  for (const auto& [reason, name] : {std::pair(joins_rings, "joins"), std::pair(neck, "necks"),
                                     std::pair(reflex_corner, "reflex_cuts")}) {
    const auto is_one = [wanted = reason](const ratio_split::Cut& cut) {
      return cut.reason == wanted;
    };
    context.count(name, std::count_if(cuts.begin(), cuts.end(), is_one));
  }
}

class RatioSplit final : public Partition {
 public:
  static PluginInfo describe() {
    return {.name = "ratio-split",
            .summary = "Cuts at necks such as doorways, then at reflex corners, into convex cells",
            .citation = "Miles, Crowds in a Polygon Soup: Next-Gen Path Planning, 2006",
            .capabilities = {Capability::takes_overlap, Capability::needs_whole_level},
            .parameters = {ratio_split::SplitRules::threshold_parameter()}};
  }

  explicit RatioSplit(const Parameters& parameters)
      : rules_{.threshold = parameters.number("threshold")} {}

  Polygons partition(const PartitionRequest& request, Context& context) const override {
    Memory* memory = context.scratch();
    const Outlines& outlines = request.outlines;
    std::optional<FloorWalk> floors;
    if (request.field != nullptr) floors.emplace(*request.field, memory);

    Polygons pieces(outlines.vertices, memory);
    Array<Vertex> targets(memory);
    Array<VertexId> ring(memory);
    for (const Outline& outline : outlines.outlines) {
      context.stop_if_cancelled();
      const Border border = border_of(outlines, outline, memory);
      const auto find_walkable = [&](CornerId from, std::span<const CornerId> corners) {
        targets.clear();
        for (const CornerId to : corners) targets.push_back(outlines.vertices[border.vertices[to]]);
        return floors ? floors->straightest(outlines.vertices[border.vertices[from]], targets) : 0;
      };
      const ratio_split::ConvexCells split =
          ratio_split::ratio_split(border.rings, find_walkable, rules_, memory);
      for (const IdRange<ratio_split::SideId> cell : split.cells) {
        ring.clear();
        for (const auto& side : split.sides[cell]) ring.push_back(border.vertices[side.corner]);
        pieces.add(ring, outline.region, outline.area);
      }
      count_cuts(split.cuts, context);
    }
    return pieces;
  }

 private:
  ratio_split::SplitRules rules_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::RatioSplit)
