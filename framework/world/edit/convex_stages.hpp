#pragma once

#include <navkiln/stages/merge.hpp>
#include <navkiln/stages/partition.hpp>

#include "loaded.hpp"

namespace navkiln::carving {

// The plugins that turn outlines into convex pieces.
struct ConvexStages {
  Loaded<Partition> partition;
  Loaded<Merge> merge;

  Polygons run(const Outlines& outlines, Context& context) const;
};

// The finest grid over some bounds on which `turn` is exact, as those plugins expect it to be.
class Lattice {
 public:
  explicit Lattice(const Bounds& bounds);

  [[nodiscard]] Vec3 from_world(Vec3 point) const {
    return {std::rint((point.x - origin_.x) / unit_) * unit_, 0,
            std::rint((point.z - origin_.z) / unit_) * unit_};
  }
  [[nodiscard]] Vec3 to_world(Vec3 point) const { return point + origin_; }

 private:
  Vec3 origin_;
  double unit_;
};

// Whether the edges of all rings meet only at vertices that they share by id.
bool is_untangled(const Outlines& outlines, Memory* memory);

}  // namespace navkiln::carving
