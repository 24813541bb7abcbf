#include "level_state.hpp"

namespace navkiln {
namespace {

Settings without_placing(Settings settings) {
  settings.input.scale = 1;
  settings.input.mirror = InputSettings::Mirror::none;
  settings.volumes.clear();
  settings.links.clear();
  return settings;
}

}  // namespace

BakedLevel::BakedLevel(const MeshSet& baked, const Config& plugins)
    : meshes(baked),
      recipe(Recipe::stored_in(baked, plugins)),
      placing(without_placing(recipe.settings)),
      outline(LevelOutline::from(*baked.record->outline)),
      layout(recipe.layout_for(outline.level)),
      recipe_hash(recipe.hash(layout)),
      tiles(*meshes.record, outline.level, layout) {
  if (layout.side() == 0 || outline.level.scene.map) {
    throw Error("the mesh's level cannot be baked tile by tile", "bake it again");
  }
}

}  // namespace navkiln
