#include "rebaking.hpp"

#include <algorithm>

#include "bakery.hpp"

namespace navkiln {
namespace {

constexpr Bounds everywhere{{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}};

class Rebaking {
 public:
  Rebaking(const BakedLevel& base, LevelState& state, carving::Budget& budget, int threads,
           Context& context)
      : layout_(base.layout),
        state_(state),
        budget_(budget),
        store_(base.tiles, state.tiles),
        bakery_(base.recipe, base.recipe_hash, base.layout, base.outline.level, store_,
                state.amount),
        options_{.threads = threads},
        context_(context) {
    bakery_.use_warm(base.contexts);
  }

  // A solid that has come about may be the support of another, and so on.
  std::set<TileKey> run(const GeometryChange& change) && {
    const bool is_welded = !change.welded.empty();
    std::vector<Bounds> regions = change.regions;
    for (const auto& [key, place] : change.welded) {
      const FaceId face = bakery_.survey().mesh.faces_in(key)[place];
      const TracedShell* solid = face.valid() ? bakery_.survey().finder.solid_of(face) : nullptr;
      if (solid != nullptr && solids_.insert(solid).second) regions.push_back(solid->reach);
    }
    for (const TileKey key : change.tiles) {
      seen_.insert(key);
      changed_.insert(key);
      if (const TileFaces* faces = store_.faces_in(key)) orders_.push_back({faces});
    }
    if (!state_.amount.is_at_least(state_.limits.least_level)) {
      doubt(everywhere, 0, [&](const ShellPremises& premises, TileKey) {
        return !state_.amount.is_at_least(premises.least_level);
      });
    }
    for (const Bounds& region : regions) {
      doubt(region, state_.limits.sky_overhang, [&](const ShellPremises& premises, TileKey) {
        return premises.sky_reach.touches(region.grown({0, infinity, 0}));
      });
    }
    do {
      if (is_welded)
        std::ranges::for_each(regions, [&](const Bounds& region) { doubt_shells(region); });
      regions = bake();
    } while (is_welded && !regions.empty());
    return std::move(changed_);
  }

 private:
  void doubt_shells(const Bounds& region) {
    const double cell = layout_.grid().cell;
    const Bounds near = region.grown({cell, cell, cell});
    doubt(near, state_.limits.overhang, [&](const ShellPremises& premises, TileKey key) {
      return premises.reach.touches(near) ||
             (premises.has_open_faces && layout_.reach(key).touches(near));
    });
  }

  template <class Depends>
  void doubt(const Bounds& region, double overhang, const Depends& depends) {
    const double far = overhang + layout_.margin();
    const Bounds reach = region.grown({far, 0, far});
    for (const TileKey key :
         store_.keys_in(layout_.key_at(reach.low), layout_.key_at(reach.high))) {
      if (seen_.contains(key)) continue;
      const std::shared_ptr<const BakedTile> baked = store_.baked(key);
      if (!baked || !depends(baked->premises, key)) continue;
      seen_.insert(key);
      const TileFaces* faces = store_.faces_in(key);
      if (faces == nullptr) continue;
      budget_.spend(steps_for_a_column * faces->triangles.size());
      orders_.push_back({.faces = faces, .earlier = baked, .keeps_recipe = true});
    }
  }

  // Gives the reach of each tile that it baked.
  std::vector<Bounds> bake() {
    const Batch batch = bakery_.bake(std::exchange(orders_, {}), options_);
    for (const auto& [key, baked] : batch.tiles) {
      state_.tiles.set(
          key, std::make_shared<const EditedTile>(EditedTile{key, store_.level(key), baked}));
      state_.limits.add(baked->premises, layout_.square(key));
    }
    std::vector<Bounds> reaches;
    for (const TileKey key : batch.baked) {
      changed_.insert(key);
      const BakedTile& baked = *batch.tiles.at(key);
      for (const std::string& warning : baked.warnings) context_.warn(warning);
      if (!baked.premises.reach.empty()) reaches.push_back(baked.premises.reach);
    }
    return reaches;
  }

  const TileLayout& layout_;
  LevelState& state_;
  carving::Budget& budget_;
  const TileStore store_;
  Bakery bakery_;
  const BakeOptions options_;
  Context& context_;
  std::set<const TracedShell*> solids_;
  std::set<TileKey> seen_;
  std::set<TileKey> changed_;
  std::vector<TileOrder> orders_;
};

}  // namespace

std::set<TileKey> rebake(const GeometryChange& change, const BakedLevel& base, LevelState& state,
                         carving::Budget& budget, int threads, Context& context) {
  return Rebaking(base, state, budget, threads, context).run(change);
}

}  // namespace navkiln
