#include <algorithm>
#include <navkiln/kit/geometry/rings.hpp>
#include <navkiln/stages/merge.hpp>

#include "merge/longest-edge/piece_graph.hpp"

namespace navkiln {
namespace {

using Sizes = Table<PolygonId, double>;

Sizes sizes_of(const Polygons& polygons, Memory* memory) {
  Sizes sizes(memory);
  for (const Piece& piece : polygons.pieces) {
    sizes.add(kit::signed_area(kit::ring_of(polygons, piece.corners)));
  }
  return sizes;
}

// The edge of a piece that leads to the largest neighbour that it can take in, if there is one.
CornerId best_edge(const merging::PieceGraph& graph, const Sizes& sizes, CornerId any_edge) {
  CornerId best;
  double largest = 0;
  CornerId edge = any_edge;
  do {
    const CornerId twin = graph.twin(edge);
    if (twin.valid() && sizes[graph.piece(twin)] > largest && graph.can_join(edge)) {
      largest = sizes[graph.piece(twin)];
      best = edge;
    }
    edge = graph.after(edge);
  } while (edge != any_edge);
  return best;
}

// The largest piece takes in its largest neighbours while it stays convex; then the next largest
// does.
class LargestArea final : public Merge {
 public:
  static PluginInfo describe() {
    return {.name = "largest-area",
            .summary = "Grows the largest pieces first, each by its largest neighbours",
            .parameters = merging::JoinRules::schema()};
  }

  explicit LargestArea(const Parameters& parameters) : rules_(parameters) {}

  Polygons merge(const MergeRequest& request, Context& context) const override {
    const Polygons& polygons = request.polygons;
    merging::PieceGraph graph(polygons, rules_, context.scratch());
    Sizes sizes = sizes_of(polygons, context.scratch());
    Array<std::pair<double, PolygonId>> order(context.scratch());
    for (const PolygonId piece : polygons.pieces.ids()) order.emplace_back(sizes[piece], piece);
    std::sort(order.begin(), order.end(), std::greater<>());

    for (const auto& [size, piece] : order) {
      CornerId edge = polygons.pieces[piece].corners.first;
      if (graph.piece(edge) != piece) continue;  // a larger one has taken it in
      for (CornerId best; (best = best_edge(graph, sizes, edge)).valid();) {
        sizes[piece] += sizes[graph.piece(graph.twin(best))];
        edge = graph.after(best);
        graph.join(best);
      }
    }
    return graph.joined(context.scratch());
  }

 private:
  merging::JoinRules rules_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::LargestArea)
