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
                 StageContext& context, IslandChange& islands, Memory* memory)
    : state_(state),
      ground_(state.ground()),
      stages_(stages),
      budget_(budget),
      context_(context),
      memory_(memory),
      drafts_(state, memory),
      layer_(state, drafts_, islands, memory),
      seams_(state, drafts_, layer_, memory) {}

template <class Change>
void Patcher::count(PolygonId polygon, const Shape& shape, int difference, const Change& change) {
  Patch& patch = drafts_.of(polygon);
  const double epsilon = patch.precision().epsilon;
  patch.root.count(shape, difference, [&](Sector& leaf) {
    if (!leaf.is_root()) budget_.spend(steps_for_a_footprint);
    change(leaf.footprints);
    if (leaf.may_meet(shape, epsilon)) drop_cut(polygon, leaf);
  });
}

// `for_each_polygon(region, visit)` calls `visit(polygon, box)` for those that it may cover.
template <class ForEachPolygon>
void Patcher::add(const std::shared_ptr<const Entry>& volume,
                  const ForEachPolygon& for_each_polygon) {
  for (const Shape& shape : volume->shapes) {
    const Array<PolygonId> stepping = shape.area == Area::blocked
                                          ? floor_that_steps_over(shape, ground_, budget_, memory_)
                                          : Array<PolygonId>(memory_);
    std::optional<Shape> lowered;
    if (!stepping.empty()) {
      lowered.emplace(shape).bounds.high.y -= fall_within_radius(state_.mesh().agent);
    }
    for_each_polygon(shape.bounds, [&](PolygonId polygon, const Bounds& box) {
      if (ground_.mesh().is_gap(polygon)) return;
      const Source source = ground_.source_of(polygon);
      budget_.spend(steps_for_a_footprint + shape.sides.size() * source.triangles().size());
      const Shape& felt = std::ranges::binary_search(stepping, polygon) ? *lowered : shape;
      const Array<Limits> parts = limits_on(felt, source, box, memory_);
      if (parts.empty()) return;
      count(polygon, shape, 1, [&](std::vector<Footprint>& footprints) {
        for (const Limits& limits : parts) footprints.push_back({{volume, &shape}, limits});
      });
    });
  }
}

void Patcher::add(const std::shared_ptr<const Entry>& volume) {
  add(volume, [&](const Bounds& region, const auto& visit) {
    ground_.index().for_each_touching(region, visit);
  });
}

void Patcher::remove(const Entry& volume) {
  for (const Shape& shape : volume.shapes) {
    const auto is_its = [&](const Footprint& any) { return any.shape.get() == &shape; };
    ground_.index().for_each_touching(shape.bounds, [&](PolygonId polygon, const Bounds&) {
      const Patch* patch = drafts_.find(polygon);
      if (patch == nullptr) return;
      bool is_covered = false;
      patch->root.for_each_leaf(shape.bounds, [&](const Sector& leaf) {
        is_covered = is_covered || std::ranges::any_of(leaf.footprints, is_its);
      });
      if (!is_covered) return;
      count(polygon, shape, -1,
            [&](std::vector<Footprint>& footprints) { std::erase_if(footprints, is_its); });
    });
  }
}

void Patcher::bare(PolygonId polygon) {
  if (drafts_.find(polygon) == nullptr) return;
  Sector& root = drafts_.of(polygon).root;
  root.change_each_leaf(everywhere, [&](Sector& leaf) { retire(polygon, leaf); });
  root = Sector(Perimeter(ground_.mesh(), polygon));
}

// The oldest volume comes first, since the order of footprints is that of painting.
void Patcher::cover(std::span<const PolygonId> polygons) {
  using Boxes = Array<std::pair<PolygonId, Bounds>>;
  std::pmr::map<std::pair<std::uint64_t, const Entry*>, Boxes> under(memory_);
  for (const PolygonId polygon : polygons) {
    const Bounds box = ground_.source_of(polygon).box();
    for (const auto* volumes : {&state_.obstacles, &state_.marks}) {
      volumes->for_each_touching(box, [&](const Entry& volume) {
        under[{volume.order, &volume}].emplace_back(polygon, box);
      });
    }
  }
  for (const auto& volume : under) {
    add(state_.entries.at(volume.first.second->name()),
        [&](const Bounds& region, const auto& visit) {
          for (const auto& [polygon, box] : volume.second) {
            if (box.touches(region)) visit(polygon, box);
          }
        });
  }
}

Array<PolygonId> Patcher::finish() {
  for (auto& [polygon, patch] : drafts_) reshape(polygon, patch.root, patch.precision());
  seams_.finish();
  Array<PolygonId> changed = layer_.finish();
  drafts_.commit();
  return changed;
}

// Divides what has become crowded, unites what no longer is, and cuts the leaves that need it.
void Patcher::reshape(PolygonId polygon, Sector& sector, const Precision& precision) {
  if (sector.is_divided() && !sector.is_crowded()) {
    sector.change_each_leaf(everywhere, [&](Sector& leaf) { retire(polygon, leaf); });
    sector.unite();
  } else if (!sector.is_divided() && sector.is_crowded()) {
    budget_.spend(steps_for_a_footprint * sector.footprints.size());
    context_.begin();
    if (sector.divide(precision, context_.scratch())) retire(polygon, sector);
  }
  sector.is_touched = false;
  if (!sector.is_divided()) {
    if (!sector.cut) recut(polygon, sector, precision);
    return;
  }
  for (const int side : {0, 1}) {
    if (sector.is_half_touched(side)) reshape(polygon, sector.half(side), precision);
  }
}

void Patcher::recut(PolygonId polygon, Sector& leaf, const Precision& precision) {
  const Area area = ground_.mesh().polygons[polygon].area;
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
