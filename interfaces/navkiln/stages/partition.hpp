#pragma once

#include <navkiln/open_field.hpp>
#include <navkiln/plugin.hpp>
#include <navkiln/polygons.hpp>

namespace navkiln {

struct PartitionRequest {
  const Outlines& outlines;
  // The walkable surface, which the vertices' floors belong to. None if the outlines do not come
  // from voxels: only heights then tell storeys apart.
  const OpenField* field = nullptr;
};

// Cuts outlines into convex pieces. Every edge of a ring becomes an edge of one piece.
class Partition : public Stage {
 public:
  static constexpr const char* stage = "partition";
  static constexpr std::uint32_t revision = 1;

  virtual Polygons partition(const PartitionRequest& request, Context& context) const = 0;
};

}  // namespace navkiln
