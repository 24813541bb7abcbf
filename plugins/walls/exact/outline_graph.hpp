#pragma once

#include <navkiln/outlines.hpp>

#include "box.hpp"
#include "squares.hpp"

namespace navkiln::walls {

// Outlines whose wall edges can be collapsed, one at a time, without any two edges coming to cross.
class OutlineGraph {
 public:
  // `storey` is the height from which two edges pass each other, unless they are of one flat
  // outline.
  OutlineGraph(const Tile& tile, const Outlines& outlines, double storey, Memory* memory);

  [[nodiscard]] Vec3 position(VertexId vertex) const { return vertices_[vertex].position; }

  // Along a wall. None where that ends at a tile's border.
  [[nodiscard]] VertexId after(VertexId vertex) const { return joints_[vertex].after; }
  [[nodiscard]] VertexId before(VertexId vertex) const { return joints_[vertex].before; }

  // It is inside a wall, and on no border of the tile or of an area type.
  [[nodiscard]] bool can_move(VertexId vertex) const { return joints_[vertex].can_move; }
  [[nodiscard]] bool joins_regions(VertexId vertex) const {
    return nodes_[joints_[vertex].first].sibling.valid();
  }

  // Makes one vertex at `place` of the two ends of a wall edge, unless that would change the
  // topology. `gone` is then unused. The edges that move lie within `heights`.
  bool collapse(VertexId gone, VertexId kept, Vec3 place, const Bounds& heights);

  // With only the vertices that are in use.
  [[nodiscard]] Outlines outlines(Memory* memory) const;

 private:
  // A ring's corner, and the edge from it to the next.
  struct Node {
    VertexId vertex;  // none once its edge has collapsed
    RegionId region;
    CornerId before;
    CornerId after;
    CornerId sibling;               // at the same vertex
    std::uint32_t first_entry = 0;  // earlier ones list where it once was
  };

  struct Joint {
    CornerId first;
    VertexId before;
    VertexId after;
    bool can_move = true;
  };

  struct Entry {
    Box box;
    CornerId edge;
    std::uint32_t next = 0;  // in the same square. The first entry ends every list
  };

  struct Move {
    VertexId gone;
    VertexId kept;
    Vec3 place;
    Bounds heights;
  };

  void enter(CornerId edge);
  [[nodiscard]] bool list_surroundings(const Move& move);
  [[nodiscard]] bool is_clear(const Move& move, VertexId pivot, VertexId moving);
  [[nodiscard]] bool is_in_the_way(const Move& move, CornerId edge, VertexId pivot,
                                   const std::array<Vec3, 3>& swept) const;
  void join(const Move& move);

  const Outlines& source_;
  double storey_;
  Table<VertexId, Vertex> vertices_;
  Table<VertexId, Joint> joints_;
  Table<CornerId, Node> nodes_;
  Squares squares_;
  Array<std::uint32_t> first_entry_;
  Array<Entry> entries_;  // an edge stays listed where it once was, until a search finds that

  // Round the edge that is being collapsed.
  Array<RegionId> regions_;
  Array<std::pair<VertexId, VertexId>> spokes_;  // a neighbour, and the end that it is joined to
  Array<CornerId> near_;
};

}  // namespace navkiln::walls
