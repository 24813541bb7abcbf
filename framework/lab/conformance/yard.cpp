#include "yard.hpp"

#include <navkiln/bake.hpp>

#include "builder.hpp"

namespace navkiln::conformance::yard {

Scene scene(const levels::Placement& placement) {
  levels::Builder builder;
  builder.place(placement);
  builder.part("patch");
  builder.floor({4, 5, 8, 9});
  builder.part("ground");
  for (const levels::Rectangle& rest :
       {levels::Rectangle{0, 0, 4, 20}, {8, 0, 30, 20}, {4, 0, 8, 5}, {4, 9, 8, 20}}) {
    builder.floor(rest);
  }
  builder.part("walls");
  builder.wall({11, 0, 0}, {11, 0, 20}, 4, {{.along = 4, .width = 3.5}});
  builder.wall({22, 0, 0}, {22, 0, 20}, 4, {{.along = 4, .width = 0.75}});
  builder.wall({0, 0, 14}, {11, 0, 14}, 4);
  builder.box({26, 0, 15}, {1, 3, 1}, 20);
  builder.part("deck");
  builder.ramp({18, 0, 6}, {18, 3, 13}, 4);
  builder.slab(levels::Rectangle{13, 13, 21, 19}.at(3));
  return builder.finish();
}

Config with_mud(Config config) { return config.set("areas.mud=[\"patch\"]"); }

MeshSet meshes() { return bake_scene(scene(), with_mud({})).meshes; }

}  // namespace navkiln::conformance::yard
