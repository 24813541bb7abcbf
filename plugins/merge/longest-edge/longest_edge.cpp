#include <algorithm>
#include <navkiln/stages/merge.hpp>

#include "piece_graph.hpp"

namespace navkiln {
namespace {

// Takes out inner edges, longest first, wherever the result stays convex. One pass is enough, since
// an edge that has to stay never becomes free later.
class LongestEdge final : public Merge {
 public:
  static PluginInfo describe() {
    return {.name = "longest-edge",
            .summary = "Joins neighbours across the longest edges first",
            .citation = "Hertel and Mehlhorn, Fast Triangulation of Simple Polygons, 1983",
            .parameters = merging::JoinRules::schema()};
  }

  explicit LongestEdge(const Parameters& parameters) : rules_(parameters) {}

  Polygons merge(const MergeRequest& request, Context& context) const override {
    merging::PieceGraph graph(request.polygons, rules_, context.scratch());
    Array<std::pair<double, CornerId>> edges(context.scratch());
    edges.reserve(graph.inner_edges().size());
    for (const CornerId edge : graph.inner_edges())
      edges.emplace_back(graph.length_squared(edge), edge);
    std::sort(edges.begin(), edges.end(), std::greater<>());
    for (const auto& [length, edge] : edges) {
      if (graph.can_join(edge)) graph.join(edge);
    }
    return graph.joined(context.scratch());
  }

 private:
  merging::JoinRules rules_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::LongestEdge)
