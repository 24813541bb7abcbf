#pragma once

#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>
#include <navkiln/regions.hpp>

namespace navkiln {

// What lies across an outline's edge, where that is not another region.
inline constexpr RegionId wall = no_region;
inline constexpr RegionId next_tile{UINT32_MAX - 1};

// A point of an outline or a polygon. Edges are shared where their vertex ids are, so two storeys
// that cross never join.
struct Vertex {
  Vec3 position;             // tile coordinates, in 1/1024 cells, so `turn` is exact
  FloorId floor = no_floor;  // a walkable floor that touches it
};

struct OutlineCorner {
  VertexId vertex;
  RegionId across;  // what lies beyond the edge from here to the next corner
};

using RingId = Id<struct RingTag>;

// The border of one region. The region is on the left of each ring, so the outer ring, which comes
// first, is counter-clockwise and the holes are clockwise. Rings may touch at a vertex, and never
// cross on one storey.
struct Outline {
  RegionId region;
  Area area = Area::ground;
  IdRange<RingId> rings;
};

struct Outlines {
  Table<VertexId, Vertex> vertices;  // some may be unused
  Table<CornerId, OutlineCorner> corners;
  Table<RingId, IdRange<CornerId>> rings;
  Array<Outline> outlines;
  bool may_overlap = false;  // an outline may lie above itself

  explicit Outlines(Memory* memory)
      : vertices(memory), corners(memory), rings(memory), outlines(memory) {}

  [[nodiscard]] Vec3 position(CornerId corner) const {
    return vertices[corners[corner].vertex].position;
  }
};

}  // namespace navkiln
