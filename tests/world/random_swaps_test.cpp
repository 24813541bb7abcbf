// However a world came by its ground, it is like a fresh one on the plain bake with the same edits.

#include <fmt/core.h>

#include "builder.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"
#include "swapping.hpp"

namespace navkiln::test {
namespace {

constexpr TileGrid grid{32 * 0.25};

// Two banks of a canal, with things that come and go. Some lie beyond the banks.
class ChangingLevel {
 public:
  ChangingLevel(levels::Random& random, Vec3 shift) : random_(random), shift_(shift) {
    for (std::uint64_t& seed : things_) seed = random.chance(0.5) ? random.bits() : 0;
  }

  void change() {
    std::uint64_t& seed = things_[random_.below(things_.size())];
    seed = seed != 0 && random_.chance(0.6) ? 0 : random_.bits();
  }

  [[nodiscard]] MeshSet bake() const {
    levels::Builder builder;
    builder.place({.offset = shift_});
    builder.floor({-12, -12, -2, 14});
    builder.floor({2, -12, 14, 14});
    std::vector<Volume> volumes;
    for (std::size_t i = 0; i < things_.size(); ++i) {
      if (things_[i] != 0) add(i % 7, levels::Random(things_[i]), builder, volumes);
    }
    Scene scene = builder.finish();
    scene.volumes = volumes;
    const MeshSet meshes =
        bake_scene(scene, config_with({"grid.cell=0.25", "grid.tile=32",
                                       "passes.use=[\"islands\", \"jump-links\"]"}))
            .meshes;
    NavMesh mesh = *meshes.mesh();
    for (const PolygonId id : mesh.polygons.ids())
      mesh.attributes["size"].add(mesh.ground_area(id));
    return with_mesh(meshes, std::move(mesh));
  }

 private:
  void add(std::size_t kind, levels::Random random, levels::Builder& builder,
           std::vector<Volume>& volumes) const {
    const Vec3 at{random.between(-11, 13), 0, random.between(-11, 13)};
    const Vec3 size{random.between(1, 6), random.between(0.2, 3), random.between(1, 6)};
    switch (kind) {
      case 0:
        return builder.box(at, size, random.between(0, 90));
      case 1:
        return builder.ramp({-3, 0.1, at.z}, {3, 0.1, at.z + size.z - 3}, 2.5);
      case 2:
        builder.slab(levels::Rectangle{at.x, at.z, at.x + 5, at.z + 5}.at(2.6));
        return builder.ramp({at.x - 7, 0, at.z + 2}, {at.x, 2.6, at.z + 2}, 3);
      case 3:
        return builder.floor({at.x, 13, at.x + 2 + size.x, 20 + 3 * size.z});
      case 4:
        return builder.wall(at, at + Vec3{3 * size.x - 9, 0, 3 * size.z}, 3);
      case 5:
        return builder.wall({8, 0, at.z}, {8, 0, at.z + 2 * size.z}, 3);  // on a tile's border
      default:
        volumes.push_back({.outline = {at + shift_},
                           .radius = size.x,
                           .bottom = -1,
                           .top = 1,
                           .area = random.chance(0.5) ? "mud" : "road"});
    }
  }

  levels::Random& random_;
  Vec3 shift_;
  std::array<std::uint64_t, 14> things_{};  // the seed of each, or 0 if it is not there
};

class RandomSwaps {
 public:
  explicit RandomSwaps(std::uint64_t seed, Vec3 shift = {})
      : random_(seed_from(seed)), shift_(shift), level_(random_, shift), plain_(level_.bake()) {}

  // Enough links make a milestone, at which the planner measures the ground again.
  void rebake(int count, int links_at_first = 0) {
    World world(plain_);
    for (int i = 0; i < links_at_first; ++i) {
      const Vec3 end = any_place();
      world.apply(any_edits(world));
      world.add(fmt::format("rope {}", i), shape::Link{end, end + Vec3{3, 0, 0}});
    }
    for (int step = 0; step < rounds(count) && !testing::Test::HasFailure(); ++step) {
      SCOPED_TRACE(step);
      world.apply(any_edits(world));
      level_.change();
      const MeshSet before = std::exchange(plain_, level_.bake());
      apply(world, swap_between(*before.mesh(), *plain_.mesh(), grid), {any_addition()});
      compare(world, plain_);
    }
  }

  // From an empty mesh, with all the links from the start. It has no walls, since `part_of` would
  // keep those of the tiles that are not loaded.
  void stream(int count, TileGrid squares) {
    NavMesh whole = *plain_.mesh();
    whole.walls = {};
    plain_ = with_mesh(plain_, whole);
    const Tiles tiles = tiles_of(whole, squares);
    World world(emptied(plain_));
    apply(world, {.links = std::make_shared<const std::vector<Link>>(whole.links)});
    std::set<TileKey> loaded;
    for (int step = 0; step < rounds(count) && !testing::Test::HasFailure(); ++step) {
      SCOPED_TRACE(step);
      TileSwap swap{.grid = squares};
      for (const auto& [key, tile] : tiles) {
        if (!random_.chance(loaded.contains(key) ? 0.1 : 0.2)) continue;
        swap.tiles.push_back(loaded.erase(key) > 0 ? empty_tile(key) : tile);
        if (swap.tiles.back() == tile) loaded.insert(key);
      }
      apply(world, swap, any_edits(world));
      compare_meshes(world, World(part_of(loaded, squares), {}, "default", {world.edits()}));
    }
  }

 private:
  Vec3 any_place() {
    return shift_ +
           Vec3{random_.between(-13, 15), random_.chance(0.85) ? 0 : 2.6, random_.between(-13, 22)};
  }

  WorldEdit any_addition() {
    WorldEdit edit{.name = fmt::format("edit {}", random_.below(24))};
    Vec3 at = any_place();
    if (random_.chance(0.3)) at.x = grid.side * std::round(at.x / grid.side);
    const double height = random_.chance(0.3) ? random_.between(0.1, 0.6) : 2;
    const Vec3 size{random_.between(0.2, 7), height, random_.between(0.2, 3)};
    edit.shape = shape::Box{at + Vec3{0, height / 2, 0}, size, random_.between(0, 180)};
    if (random_.chance(0.3)) edit.area = random_.chance(0.5) ? "mud" : "ice";
    if (random_.chance(0.1)) edit.tags = {"locked"};
    if (random_.chance(0.2)) edit = {edit.name, shape::Link{at, any_place()}, "jump"};
    return edit;
  }

  std::vector<WorldEdit> any_edits(const World& world) {
    std::vector<WorldEdit> edits;
    const std::vector<WorldEdit> in_force = world.edits();
    const auto mesh = world.edited_mesh().mesh;
    if (!mesh->links.empty() && random_.chance(0.3)) {
      edits.push_back({mesh->links[random_.below(mesh->links.size())].name});
      if (random_.chance(0.5)) edits.back().shape = shape::Link{any_place(), any_place()};
    } else if (!in_force.empty()) {
      const WorldEdit& old = in_force[random_.below(in_force.size())];
      if (old.shape) edits.push_back({old.name});
    }
    while (random_.chance(0.6)) edits.push_back(any_addition());
    // So many that polygons are divided into sectors.
    const Vec3 heap = any_place();
    for (int i = random_.chance(0.1) ? 0 : 50; i < 50; ++i) {
      const Vec3 aside{random_.between(-2, 2), 0, random_.between(-2, 2)};
      edits.push_back({fmt::format("pebble {}", i), shape::Cylinder{heap + aside, 0.1, 1}, "ice"});
    }
    return edits;
  }

  // The polygons of those squares, square by square.
  [[nodiscard]] MeshSet part_of(const std::set<TileKey>& keys, TileGrid squares) const {
    const NavMesh& whole = *plain_.mesh();
    NavMesh part = empty_like(whole);
    part.vertices = whole.vertices;
    part.surface = whole.surface;
    part.surface.of_polygon.clear();
    part.links = whole.links;
    for (const TileKey key : keys) {
      for (const PolygonId id : whole.polygons.ids()) {
        if (squares.key_at(whole.centre(id)) != key) continue;
        std::vector<VertexId> ring;
        for (const Corner& corner : whole.corners[whole.polygons[id].corners])
          ring.push_back(corner.vertex);
        add_polygon(part, ring, whole.polygons[id].area);
        part.surface.of_polygon.add(whole.surface.of_polygon[id]);
        part.attributes["size"].add(whole.ground_area(id));
      }
    }
    connect_polygons(part);
    return with_mesh(plain_, std::move(part));
  }

  static void compare_meshes(World& world, const World& fresh) {
    expect_sound(world);
    EXPECT_EQ(hash_of(world), hash_of(fresh));
  }

  void compare(World& world, const MeshSet& plain) {
    const World fresh(plain, {}, "default", {world.edits()});
    compare_meshes(world, fresh);
    compare_walls(world, fresh);
    for (int i = 0; i < 20; ++i) compare_answers(world, fresh, any_place(), any_place());
  }

  // Snaps from beside the walls of both.
  void compare_walls(World& world, const World& fresh) {
    const auto flat = world.edited_mesh().mesh;
    const auto plain_flat = fresh.edited_mesh().mesh;
    const MeshIndex copy(*flat);
    const MeshIndex plain_copy(*plain_flat);
    const auto version = Timeline::of(world).newest();
    const MeshIndex plain(fresh.mesh());
    for (const WallPanels* walls : {&world.mesh().walls, &fresh.mesh().walls}) {
      for (const WallPanel& panel : walls->panels) {
        const Bounds box = bounds_of(panel, walls->origin).grown({0.5, 0, 0.5});
        const Vec3 point{random_.between(box.low.x, box.high.x), box.low.y + 0.5,
                         random_.between(box.low.z, box.high.z)};
        expect_same_snap(version->mesh().ground(), plain, point);
        expect_same_snap(copy, plain_copy, point);
      }
    }
  }

  static void expect_same_snap(const MeshQueries& mesh, const MeshQueries& plain, Vec3 point) {
    const auto found = mesh.nearest(point, {2, 2}, nullptr);
    const auto expected = plain.nearest(point, {2, 2}, nullptr);
    ASSERT_EQ(found.has_value(), expected.has_value()) << point.x << ' ' << point.z;
    if (!found) return;
    EXPECT_NEAR(distance(found->position, point), distance(expected->position, point), 0.1)
        << point.x << ' ' << point.z;
  }

  static void compare_answers(const World& world, const World& fresh, Vec3 near, Vec3 far) {
    const auto from = fresh.nearest(near, {.snap = Snap{0, 0.5}});
    const auto to = fresh.nearest(far, {.snap = Snap{0, 0.5}});
    if (!from || !to) return;
    const SurfacePoint found = world.nearest(near, {.snap = Snap{0, 0.5}}).value();
    EXPECT_EQ(found.position, from->position);
    EXPECT_EQ(found.area, from->area);
    EXPECT_EQ(world.attribute("size", found), fresh.attribute("size", *from));
    EXPECT_LT(distance(world.move(near, far)->end.position, fresh.move(near, far)->end.position),
              1e-6);
    EXPECT_EQ(world.raycast(near, far)->wall.has_value(),
              fresh.raycast(near, far)->wall.has_value());
    EXPECT_NEAR(world.nearest_wall(near)->distance, fresh.nearest_wall(near)->distance, 1e-9);
    EXPECT_EQ(world.reachable(near, far), fresh.reachable(near, far));

    for (const Costs& costs : {Costs{}, Costs{{"mud", 4}, {"road", 0.3}, {"jump", infinity}}}) {
      const Path path = world.find_path(near, far, {.costs = costs, .polygons = true});
      const Path expected = fresh.find_path(near, far, {.costs = costs, .planner = "dijkstra"});
      ASSERT_EQ(path.status, expected.status);
      if (!path) continue;
      EXPECT_TRUE(world.check_path(path));
      EXPECT_LE(path.cost, 1.2 * expected.cost);
    }
  }

  levels::Random random_;
  Vec3 shift_;
  ChangingLevel level_;
  MeshSet plain_;
};

TEST(RandomSwaps, GiveThePlainBakeWithTheSameEdits) {
  RandomSwaps(100).rebake(15);
  RandomSwaps(200).rebake(15, 20);
}

// The rounding error doubles in the middle of this level.
TEST(RandomSwaps, GiveThePlainBakeFarFromTheOrigin) { RandomSwaps(300, {186264, 0, 0}).rebake(10); }

TEST(RandomSwaps, GiveThePartOfAMeshThatIsStreamedIn) { RandomSwaps(400).stream(20, grid); }

TEST(RandomSwaps, JoinPolygonsThatStickOutOfTheirSquares) {
  RandomSwaps(500).stream(20, TileGrid{2.7});
}

}  // namespace
}  // namespace navkiln::test
