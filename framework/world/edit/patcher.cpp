#include "patcher.hpp"

#include <algorithm>

#include "step_over.hpp"

namespace navkiln::carving {
namespace {

// Of the budget: for noting that a shape is on a sector, and for laying and joining its pieces.
constexpr std::uint64_t steps_for_a_footprint = 50;
constexpr std::uint64_t steps_for_a_sector = 1000;

}  // namespace

Patcher::Patcher(VersionState& state, const ConvexStages& stages, Budget& budget,
                 StageContext& context, Memory* memory)
    : state_(state),
      mesh_(state.mesh()),
      stages_(stages),
      budget_(budget),
      context_(context),
      memory_(memory),
      drafts_(state, memory),
      layer_(state, drafts_, memory),
      seams_(state, drafts_, layer_, memory) {}

template <class Change>
void Patcher::count(PolygonId polygon, const Shape& shape, int difference, const Change& change) {
  drafts_.of(polygon).root.count(shape, difference, [&](Sector& leaf) {
    if (!leaf.is_root()) budget_.spend(steps_for_a_footprint);
    change(leaf.footprints);
    if (leaf.may_meet(shape, state_.original->precision.epsilon)) drop_cut(polygon, leaf);
  });
}

void Patcher::add(const std::shared_ptr<Entry>& entry) {
  const MeshIndex& index = state_.original->index;
  for (const Shape& shape : entry->shapes) {
    const Array<PolygonId> stepping = shape.area == Area::blocked
                                          ? floor_that_steps_over(shape, index, budget_, memory_)
                                          : Array<PolygonId>(memory_);
    std::optional<Shape> lowered;
    if (!stepping.empty()) lowered.emplace(shape).bounds.high.y -= fall_within_radius(mesh_.agent);
    index.tree().for_each_box_touching(shape.bounds, [&](std::uint32_t found, const Bounds& box) {
      const PolygonId polygon(found);
      budget_.spend(steps_for_a_footprint +
                    shape.sides.size() * mesh_.surface.of_polygon[polygon].size());
      const Shape& felt = std::ranges::binary_search(stepping, polygon) ? *lowered : shape;
      const Array<Limits> parts = limits_on(felt, mesh_, polygon, box, index.epsilon(), memory_);
      if (parts.empty()) return;
      count(polygon, shape, 1, [&](std::vector<Footprint>& footprints) {
        for (const Limits& limits : parts) footprints.push_back({{entry, &shape}, limits});
      });
      entry->covered.emplace_back(polygon, &shape);
    });
  }
}

void Patcher::remove(const Entry& entry) {
  for (const auto& [polygon, shape] : entry.covered) {
    const auto is_its = [gone = shape](const Footprint& any) { return any.shape.get() == gone; };
    count(polygon, *shape, -1,
          [&](std::vector<Footprint>& footprints) { std::erase_if(footprints, is_its); });
  }
}

Array<PolygonId> Patcher::finish(const VersionState& before) {
  for (auto& [polygon, patch] : drafts_) reshape(polygon, patch.root);
  seams_.finish();
  Array<PolygonId> changed = layer_.finish();
  drafts_.commit();
  mend_islands(before, state_, layer_.islands(), memory_);
  return changed;
}

// Divides what has become crowded, unites what no longer is, and cuts the leaves that need it.
void Patcher::reshape(PolygonId polygon, Sector& sector) {
  if (sector.is_divided() && !sector.is_crowded()) {
    sector.change_each_leaf(everywhere, [&](Sector& leaf) { retire(polygon, leaf); });
    sector.unite();
  } else if (!sector.is_divided() && sector.is_crowded()) {
    budget_.spend(steps_for_a_footprint * sector.footprints.size());
    context_.begin();
    if (sector.divide(state_.original->precision, context_.scratch())) retire(polygon, sector);
  }
  sector.is_touched = false;
  if (!sector.is_divided()) {
    if (!sector.cut) recut(polygon, sector);
    return;
  }
  for (const int side : {0, 1}) {
    if (sector.is_half_touched(side)) reshape(polygon, sector.half(side));
  }
}

void Patcher::recut(PolygonId polygon, Sector& leaf) {
  const Area area = mesh_.polygons[polygon].area;
  const Precision& precision = state_.original->precision;
  context_.begin();
  Array<const Footprint*> footprints(context_.scratch());
  footprints.reserve(leaf.footprints.size());
  for (const Footprint& footprint : leaf.footprints) {
    budget_.spend(footprint.shape->sides.size());
    if (leaf.may_meet(*footprint.shape, precision.epsilon)) footprints.push_back(&footprint);
  }
  std::optional<Cut> cut;
  if (!footprints.empty()) {
    budget_.spend(steps_for_a_sector);
    cut = cut_sector({leaf.perimeter(), area, precision}, footprints,
                     {stages_, state_.areas, budget_, context_}, state_.warnings);
  }
  if (!cut && !leaf.is_root()) cut = uncut(leaf.perimeter(), area);
  if (cut) {
    for (const Piece& piece : cut->pieces) state_.areas.hold(piece.area);
    seams_.count(polygon, *cut, 1);
    leaf.cut = std::make_shared<const Cut>(std::move(*cut));
  }
  state_.areas.sweep();
  if (leaf.cut || layer_.has_lifted_from(polygon)) layer_.renew(polygon, leaf);
}

// Its pieces let go of their area types at once, to make room for those of later edits.
void Patcher::drop_cut(PolygonId polygon, Sector& leaf) {
  const auto cut = std::exchange(leaf.cut, nullptr);
  if (!cut) return;
  for (const Piece& piece : cut->pieces) state_.areas.release(piece.area);
  seams_.count(polygon, *cut, -1);
  layer_.lift(polygon, leaf);
}

// For a sector that is a leaf no more. Even an uncut root has pieces, if it has straight corners.
void Patcher::retire(PolygonId polygon, Sector& leaf) {
  drop_cut(polygon, leaf);
  layer_.lift(polygon, leaf);
}

}  // namespace navkiln::carving
