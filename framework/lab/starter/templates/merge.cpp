#include <algorithm>
#include <map>
#include <navkiln/stages/merge.hpp>
#include <vector>

namespace {

using namespace navkiln;

using Ring = std::vector<VertexId>;

// Turns a ring so that it starts at `vertex`.
void start_at(VertexId vertex, Ring& ring) {
  std::rotate(ring.begin(), std::find(ring.begin(), ring.end(), vertex), ring.end());
}

class FirstFit final : public Merge {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin",
            .summary = "Removes each edge in turn, if what it joins is convex"};
  }

  Polygons merge(const MergeRequest& request, Context& context) const override {
    const Polygons& source = request.polygons;
    Table<PolygonId, Ring> rings(source.pieces.size());
    std::map<std::pair<VertexId, VertexId>, PolygonId> owners;  // of each edge
    const auto give = [&](PolygonId owner, const Ring& ring) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        owners[{ring[i], ring[(i + 1) % ring.size()]}] = owner;
      }
      rings[owner] = ring;
    };
    for (const PolygonId id : source.pieces.ids()) {
      const auto corners = source.corners[source.pieces[id].corners];
      give(id, {corners.begin(), corners.end()});
    }

    const auto at = [&](VertexId vertex) { return source.vertices[vertex].position; };
    for (const auto& [edge, left] : owners) {
      const auto [a, b] = edge;
      if (b < a || !owners.contains({b, a})) continue;
      const PolygonId right = owners.at({b, a});
      if (source.pieces[left].region != source.pieces[right].region) continue;
      Ring one = rings[left];
      Ring other = rings[right];
      start_at(b, one);  // so it ends at `a`, where the other starts
      start_at(a, other);
      if (turn(at(one.end()[-2]), at(a), at(other[1])) <= 0) continue;
      if (turn(at(other.end()[-2]), at(b), at(one[1])) <= 0) continue;
      one.insert(one.end(), other.begin() + 1, other.end() - 1);
      give(left, one);
      rings[right].clear();
    }

    Polygons result(source.vertices, context.scratch());
    for (const PolygonId id : source.pieces.ids()) {
      if (!rings[id].empty())
        result.add(rings[id], source.pieces[id].region, source.pieces[id].area);
    }
    return result;
  }
};

}  // namespace

NAVKILN_PLUGIN(FirstFit)
