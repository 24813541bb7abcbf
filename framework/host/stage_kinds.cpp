#include "stage_kinds.hpp"

#include <navkiln/stages/contour_tracer.hpp>
#include <navkiln/stages/detail.hpp>
#include <navkiln/stages/erosion.hpp>
#include <navkiln/stages/filter.hpp>
#include <navkiln/stages/marker.hpp>
#include <navkiln/stages/merge.hpp>
#include <navkiln/stages/partition.hpp>
#include <navkiln/stages/pass.hpp>
#include <navkiln/stages/planner.hpp>
#include <navkiln/stages/reader.hpp>
#include <navkiln/stages/region_builder.hpp>
#include <navkiln/stages/simplifier.hpp>
#include <navkiln/stages/smoother.hpp>
#include <navkiln/stages/voxelizer.hpp>
#include <navkiln/stages/writer.hpp>

namespace navkiln {
namespace {

template <class StageType>
StageKind one_of(const Names& defaults) {
  return {StageType::stage, StageType::revision, false, defaults};
}

template <class StageType>
StageKind list_of(const Names& defaults) {
  return {StageType::stage, StageType::revision, true, defaults};
}

}  // namespace

const std::vector<StageKind>& stage_kinds() {
  static const std::vector<StageKind> kinds{
      one_of<Reader>({}),
      one_of<Voxelizer>({"conservative"}),
      list_of<Filter>({"steps", "ledges", "headroom"}),
      one_of<Erosion>({"euclidean"}),
      list_of<Marker>({"volumes"}),
      one_of<RegionBuilder>({"watershed"}),
      one_of<ContourTracer>({"trace"}),
      one_of<Simplifier>({"douglas-peucker"}),
      one_of<Partition>({"ear-clipping"}),
      one_of<Merge>({"longest-edge"}),
      one_of<Detail>({"delaunay"}),
      list_of<Pass>({"islands"}),
      one_of<Planner>({"astar"}),
      one_of<Smoother>({"shortcut"}),
      one_of<Writer>({}),
  };
  return kinds;
}

Names stage_names() {
  Names names;
  for (const StageKind& kind : stage_kinds()) names.push_back(kind.name);
  return names;
}

const StageKind* find_stage_kind(std::string_view name) {
  for (const StageKind& kind : stage_kinds()) {
    if (kind.name == name) return &kind;
  }
  return nullptr;
}

}  // namespace navkiln
