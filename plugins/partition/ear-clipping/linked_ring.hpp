#pragma once

#include <navkiln/outlines.hpp>

namespace navkiln::ear_clipping {

using NodeId = Id<struct NodeTag>;

struct Node {
  Vec3 position;
  VertexId vertex;
  NodeId before;
  NodeId after;
};

// One counter-clockwise ring, as a linked list.
using LinkedRing = Table<NodeId, Node>;

// Makes one ring of an outline, by cutting a bridge of no width to each hole.
void bridge_holes(const Outlines& outlines, const Outline& outline, LinkedRing& ring,
                  Memory* memory);

}  // namespace navkiln::ear_clipping
