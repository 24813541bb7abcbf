#include "pipeline.hpp"

#include <algorithm>

namespace navkiln {

Pipeline::Pipeline(const Settings& settings)
    : voxelizer(settings.create<Voxelizer>()),
      filters(settings.create_all<Filter>()),
      erosion(settings.create<Erosion>()),
      markers(settings.create_all<Marker>()),
      regions(settings.create<RegionBuilder>()),
      contours(settings.create<ContourTracer>()),
      walls(settings.create<WallFitter>()),
      simplifier(settings.create<Simplifier>()),
      partition(settings.create<Partition>()),
      merge(settings.create<Merge>()),
      detail(settings.create<Detail>()),
      passes(settings.create_all<Pass>()) {}

bool Pipeline::needs_whole_level() const {
  const auto needs = [](const auto& plugin) {
    return plugin.info.has(Capability::needs_whole_level);
  };
  return needs(voxelizer) || std::any_of(filters.begin(), filters.end(), needs) || needs(erosion) ||
         std::any_of(markers.begin(), markers.end(), needs) || needs(regions) || needs(contours) ||
         needs(walls) || needs(simplifier) || needs(partition) || needs(merge) || needs(detail);
}

}  // namespace navkiln
