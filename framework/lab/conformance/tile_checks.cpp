// The checks of `follows_tiles`.

#include <fmt/core.h>

#include <navkiln/bake.hpp>

#include "builder.hpp"
#include "mesh_builder.hpp"
#include "suite.hpp"
#include "tile_cutter.hpp"
#include "timeline.hpp"

namespace navkiln::conformance {
namespace {

// The bridge lies in the tile (1, 0), and joins the tips of a horseshoe.
constexpr TileGrid grid{8};
constexpr Vec3 west{3, 0, 12};
constexpr Vec3 east{21, 0, 12};
constexpr Vec3 on_bridge{12, 0, 4};

MeshSet horseshoe(bool has_bridge) {
  levels::Builder builder;
  builder.floor({0, 0, 7, 80});
  builder.floor({17, 0, 24, 80});
  builder.floor({7, 73, 17, 80});
  if (has_bridge) builder.floor({7, 2, 17, 6});
  return bake_scene(builder.finish(), Config().set("grid.cell=0.25").set("grid.tile=32")).meshes;
}

// Lays that many rows of a mesh's tiles.
void lay(const MeshSet& meshes, std::int64_t rows, World& world) {
  TileCutter cutter(*meshes.mesh(), grid);
  TileSwap swap{grid};
  for_each_key({0, 0}, {2, rows - 1}, [&](TileKey key) {
    swap.tiles.push_back(std::make_shared<const MeshTile>(cutter.cut(key)));
  });
  Timeline::of(world).apply({}, {}, &swap);
}

void expect_way(const World& world, const World& plain, Vec3 from, Vec3 to) {
  const Path path = world.find_path(from, to, {.polygons = true});
  const double length = plain.find_path(from, to).length;
  expect(!!path, "it finds no path");
  expect(
      path.length <= 1.5 * length,
      fmt::format("it goes {:.3f}, and {:.3f} on the same mesh in one piece", path.length, length));
}

}  // namespace

void check_tiles(Suite& suite) {
  const MeshSet open = horseshoe(false);
  const MeshSet bridged = horseshoe(true);
  suite.check("takes a short cut over tiles that were laid", [&] {
    const World plain(bridged, suite.config());
    World world(open, suite.config());
    lay(bridged, 1, world);
    expect_way(world, plain, west, east);
    expect_way(world, plain, on_bridge, east);
    expect_way(world, plain, west, on_bridge);
  });
  suite.check("goes round where tiles have taken ground away", [&] {
    World world(bridged, suite.config());
    lay(open, 1, world);
    expect_way(world, World(open, suite.config()), west, east);
  });
  suite.check("finds paths on tiles that were laid in an empty mesh", [&] {
    MeshSet empty = open;
    empty.meshes = {std::make_shared<const NavMesh>(empty_like(*open.mesh()))};
    World world(empty, suite.config());
    lay(open, 10, world);
    expect_way(world, World(open, suite.config()), west, east);
  });
}

}  // namespace navkiln::conformance
