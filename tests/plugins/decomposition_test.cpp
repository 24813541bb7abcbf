#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <navkiln/bake.hpp>
#include <navkiln/stages/partition.hpp>
#include <navkiln/world.hpp>

#include "builder.hpp"
#include "levels.hpp"
#include "partition/ratio-split/ratio_split.hpp"
#include "random.hpp"
#include "shape_checks.hpp"
#include "stage_context.hpp"
#include "support/cases.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"
#include "support/plugins.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

using Ring = std::vector<Vec3>;

Ring box(double x0, double z0, double x1, double z1) {
  return levels::Rectangle{x0, z0, x1, z1}.at(0);
}

Ring hole(Ring ring) {
  std::reverse(ring.begin(), ring.end());
  return ring;
}

// The cuts as texts such as "neck 10,4 10,6", in their order.
std::vector<std::string> cuts_of(const std::vector<Ring>& outline, double threshold = 0.4) {
  ratio_split::Rings rings;
  for (const Ring& ring : outline) {
    const IdRange<CornerId> ids{rings.next_id(), CornerId(rings.size() + ring.size())};
    for (const Vec3& point : ring) rings.add({point, ids.after(rings.next_id())});
  }
  const ratio_split::ConvexCells split =
      ratio_split::ratio_split(rings, {}, {threshold}, std::pmr::get_default_resource());
  std::vector<std::string> texts;
  for (const auto& [from, to, reason] : split.cuts) {
    const auto [a, b] = std::minmax({std::pair(rings[from].position.x, rings[from].position.z),
                                     std::pair(rings[to].position.x, rings[to].position.z)});
    const std::array names{"join", "neck", "reflex"};
    texts.push_back(fmt::format("{} {:g},{:g} {:g},{:g}",
                                names.at(static_cast<std::size_t>(reason)), a.first, a.second,
                                b.first, b.second));
  }
  return texts;
}

// A room of 10 by 10, a corridor of 6 by 2, and a room of 8 by 10.
Ring two_rooms() {
  return {{0, 0, 0},   {0, 0, 10}, {10, 0, 10}, {10, 0, 6}, {16, 0, 6}, {16, 0, 10},
          {24, 0, 10}, {24, 0, 0}, {16, 0, 0},  {16, 0, 4}, {10, 0, 4}, {10, 0, 0}};
}

TEST(RatioSplit, CutsTwoRoomsAndACorridorAtTheTwoNecks) {
  EXPECT_EQ(cuts_of({two_rooms()}), (std::vector<std::string>{"neck 10,4 10,6", "neck 16,4 16,6"}));
}

TEST(RatioSplit, MeasuresAlongThePieceThatIsLeft) {
  // The second neck is 2 in 34 of the whole ring, but 2 in 14 once the first room is gone.
  EXPECT_EQ(cuts_of({two_rooms()}, 0.1),
            (std::vector<std::string>{"neck 10,4 10,6", "reflex 16,4 16,6"}));
}

TEST(RatioSplit, JoinsEachHoleAtItsClosestVisiblePairFirst) {
  std::vector<std::string> cuts =
      cuts_of({box(0, 0, 30, 20), hole(box(10, 8, 12, 14)), hole(box(2, 3, 9, 6))});
  cuts.resize(2);
  EXPECT_EQ(cuts, (std::vector<std::string>{"join 9,6 10,8", "join 0,0 2,3"}));
}

TEST(RatioSplit, LeavesAConvexRoomWhole) { EXPECT_TRUE(cuts_of({box(0, 0, 30, 2)}).empty()); }

TEST(RatioSplit, RefusesRingsThatBorderNoSurface) {
  EXPECT_THROW(cuts_of({hole(box(0, 0, 1, 1))}), std::invalid_argument);
  EXPECT_THROW(cuts_of({{{0, 0, 0}, {0, 0, 4}, {4, 0, 0}, {5, 0, 4}}}), std::invalid_argument);
}

// The area of the convex pieces that the plugin makes of rings, with no field. Equal points are
// one vertex.
double area_of_pieces(const std::vector<Ring>& rings) {
  StageContext context;
  Outlines outlines(context.scratch());
  for (const Ring& ring : rings) {
    const CornerId first = outlines.corners.next_id();
    for (const Vec3& point : ring) {
      VertexId id(0);
      while (outlines.vertices.holds(id) && outlines.vertices[id].position != point) id = id + 1;
      outlines.corners.add(
          {outlines.vertices.holds(id) ? id : outlines.vertices.add({point}), wall});
    }
    outlines.rings.add({first, outlines.corners.next_id()});
  }
  outlines.outlines.push_back({.region = RegionId(1), .rings = outlines.rings.ids()});
  const Polygons pieces =
      load_plugin<Partition>("ratio-split").object->partition({outlines}, context);
  double area = 0;
  for (const Piece& piece : pieces.pieces) {
    Ring ring;
    for (const CornerId corner : piece.corners) ring.push_back(pieces.position(corner));
    EXPECT_STREQ(convexity_fault(ring, 0), nullptr);
    for (std::size_t i = 2; i < ring.size(); ++i) area += turn(ring[0], ring[i - 1], ring[i]) / 2;
  }
  return area;
}

TEST(RatioSplit, TakesHolesThatTouchTheBoundaryAndEachOther) {
  EXPECT_EQ(area_of_pieces({box(0, 0, 10, 10), hole({{0, 0, 0}, {2, 0, 4}, {4, 0, 2}}),
                            hole(box(4, 1, 6, 2)), hole(box(6, 2, 8, 5))}),
            100 - 6 - 2 - 6);
}

TEST(RatioSplit, TellsStoreysApartByHeightWithoutAField) {
  // A gallery leaves a floor of 10 by 10 by a U-turn, and comes back above it. Both have a hole.
  const Ring outer{{0, 0, 0}, {0, 0, 10}, {10, 0, 10}, {14, 2, 10}, {14, 3, 0}, {1, 5, 1},
                   {1, 5, 6}, {12, 3, 6}, {12, 2, 8},  {10, 0, 8},  {10, 0, 0}};
  Ring upper = hole(box(3, 3, 4, 4));
  for (Vec3& point : upper) point.y = 5;
  EXPECT_EQ(area_of_pieces({outer, hole(box(5, 3, 6, 4)), upper}), 100 + 8 + 4 + 71.5 - 2);
}

Config preset(const std::vector<std::string>& settings = {}) {
  Config config;
  config.load("decomposition");
  for (const std::string& setting : settings) config.set(setting);
  return config;
}

BakeResult checked_bake(const Scene& scene, const Config& config) {
  return bake_scene(scene, config, {.threads = 1, .check = true});
}

// Between random points of a mesh, corners and edges among them, it finds what A* finds.
void expect_agrees_with_astar(const MeshSet& meshes, int trips) {
  const World ours(meshes, Config().set("planner.use=decomposition"));
  const World astar(meshes, Config().set("planner.use=astar"));
  const NavMesh& mesh = ours.mesh();
  levels::Random random(test::seed_from(1));
  const auto any_point = [&] {
    const PolygonId polygon(random.below(mesh.polygons.size()));
    const IdRange<CornerId> edges = mesh.polygons[polygon].corners;
    const CornerId edge(edges.first.value + random.below(edges.size()));
    const Vec3 on_edge = lerp(mesh.start(edge), mesh.end(edge), random.chance(0.5) ? 0 : 0.5);
    return lerp(on_edge, mesh.centre(polygon), random.chance(0.5) ? 0 : random.between(0, 1));
  };
  for (int trip = 0; trip < trips; ++trip) {
    const Vec3 from = any_point();
    const Vec3 to = any_point();
    // Listing the polygons walks the path, and throws if it leaves the mesh.
    ASSERT_EQ(ours.find_path(from, to, {.polygons = true}).status,
              astar.find_path(from, to).status);
  }
}

void expect_bakes_and_plans(const Scene& scene, const Config& config, int trips) {
  EXPECT_NO_THROW(expect_agrees_with_astar(checked_bake(scene, config).meshes, trips));
}

TEST(DecompositionPreset, TakesTheSpiralApartAsOneOutline) {
  const BakeResult baked =
      bake({source_dir() / "tests/cases/spiral.obj"}, preset(), {.check = true});
  const NavMesh& mesh = *baked.meshes.mesh();
  EXPECT_EQ(baked.counters.at("regions.regions"), 1);
  EXPECT_GT(baked.counters.at("partition.necks"), 0);
  EXPECT_GT(summarize(mesh).bounds.size().y, 4);
}

// A deck at height 3 crosses a floor, with a ramp down at each end. Each storey has a pillar.
Scene overpass() {
  levels::Builder builder;
  builder.floor({0, 0, 40, 20});
  builder.ramp({5, 0, 10}, {13, 3, 10}, 6);
  builder.floor({13, 7, 27, 13}, 3);
  builder.ramp({35, 0, 10}, {27, 3, 10}, 6);
  builder.box({17, 0, 10}, {1, 2.5, 1}, 20);
  builder.box({23, 3, 10}, {1, 1, 1}, 20);
  return builder.finish();
}

TEST(DecompositionPreset, TakesAnOverpassApartAndLeadsOverAndUnderIt) {
  for (int yaw = 0; yaw < 360; yaw += 25) {
    SCOPED_TRACE(yaw);
    const levels::Placement place{.yaw = 1.0 * yaw};
    const BakeResult baked = checked_bake(levels::placed(overpass(), place), preset());
    const World world(baked.meshes);
    EXPECT_EQ(world.mesh().island_count, 1);
    EXPECT_NEAR(world.find_path(place({20, 0, 2}), place({20, 0, 18})).length, 16, 0.1);
    for (const double foot : {2, 38}) {
      EXPECT_NEAR(world.find_path(place({foot, 0, 8}), place({20, 3, 8})).ground_length, 18, 0.5);
    }
    EXPECT_GT(world.find_path(place({20, 0, 10}), place({20, 3, 10})).length, 25);
    expect_agrees_with_astar(baked.meshes, 20);
  }
}

TEST(DecompositionPreset, KeepsEveryTurnOfASpiralRoundAThinPost) {
  for (const double post : {0.2, 0.4, 0.6}) {
    levels::Builder builder;
    builder.spiral({.inner_radius = post, .outer_radius = 3, .pitch = 2.6, .turns = 3});
    const Config config = preset({"agent.radius=0.1", "grid.cell=0.2", "agent.slope=70",
                                  "simplifier.douglas-peucker.max_error=5",
                                  "simplifier.douglas-peucker.max_outward=5"});
    const World world(checked_bake(builder.finish(), config).meshes);
    EXPECT_GT(world.find_path({-2, 1.3, 0}, {-2, 6.5, 0}).ground_length, 4) << post;
  }
}

TEST(DecompositionPreset, CutsABakedCorridorAtItsEnds) {
  levels::Builder builder;
  for (const levels::Rectangle& part :
       {levels::Rectangle{0, 0, 10, 10}, {10, 4, 16, 6}, {16, 0, 24, 10}}) {
    builder.floor(part);
  }
  const BakeResult baked = checked_bake(
      builder.finish(), preset({"agent.radius=0", "grid.cell=0.25", "filters.use=[]"}));
  EXPECT_EQ(baked.counters.at("partition.necks"), 2);
  EXPECT_EQ(baked.meshes.mesh()->polygons.size(), 3);
}

TEST(DecompositionPreset, HoldsEveryCaseAsDoesRatioSplitOnWatershedRegions) {
  for (const Config& config : {preset(), Config().set("partition.use=ratio-split")}) {
    for (const Case& level_case : read_cases()) {
      for (const double yaw : {0.0, 1.0, 30.0, 45.0, 200.0}) {
        for (const std::string& failure : check_case(level_case, config, {{.yaw = yaw}})) {
          ADD_FAILURE() << level_case.name << " turned by " << yaw << ": " << failure;
        }
      }
    }
  }
}

TEST(DecompositionPreset, LeadsThroughTheSampleAndATown) {
  const levels::Sample sample = levels::sample();
  EXPECT_TRUE(
      World(checked_bake(sample.scene, preset()).meshes).find_path(sample.start, sample.goal));
  const levels::Town town = levels::town(60, 1);
  const World world(checked_bake(town.scene, preset()).meshes);
  for (const Vec3& place : town.places) EXPECT_TRUE(world.find_path(town.street, place));
}

TEST(DecompositionPreset, BakesTriangleSoups) {
  for (const char* radius : {"agent.radius=0.25", "agent.radius=0.5"}) {
    for (const char* error : {"max_error=1.3", "max_error=0"}) {
      const Config config = preset(
          {radius, "islands.min_area=0", std::string("simplifier.douglas-peucker.") + error});
      for (std::uint64_t seed = 0; seed < 75; ++seed) {
        SCOPED_TRACE(fmt::format("{}, {}, seed {}", radius, error, seed));
        Scene scene = levels::triangle_soup(60 + 2 * static_cast<int>(seed), test::seed_from(seed));
        // A floor of its own, since nothing of a soup need be walkable.
        const VertexId first = scene.vertices.next_id();
        for (const Vec3 corner : {Vec3{-9, 0, -9}, {-9, 0, -1}, {-1, 0, -9}})
          scene.vertices.add(corner);
        scene.triangles.push_back({{first, first + 1, first + 2}});
        expect_bakes_and_plans(scene, config, 10);
      }
    }
  }
}

TEST(DecompositionPreset, BakesThePublicLevels) {
  const std::filesystem::path folder = public_data_dir() / "levels";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is missing";
  for (const char* name : {"bridge.obj", "dungeon.obj", "nav_test.obj", "undulating.obj"}) {
    SCOPED_TRACE(name);
    const Scene scene = read_scene({folder / name});
    expect_bakes_and_plans(scene, preset(), 100);
    expect_bakes_and_plans(scene, {}, 100);
  }
}

TEST(DecompositionPlanner, AgreesWithAStarOnTiledStoreysTurnedAndFarAway) {
  for (const Scene& scene : {levels::sample().scene, levels::town(60, 2).scene, overpass()}) {
    const MeshSet baked = checked_bake(scene, Config().set("grid.tile=32")).meshes;
    expect_agrees_with_astar(baked, 100);
    // Turning the finished mesh leaves no wall quite straight.
    const levels::Placement place{33, {4e6, 100, -7e5}};
    NavMesh mesh = *baked.mesh();
    for (Vec3& vertex : mesh.vertices) vertex = place(vertex);
    for (Vec3& point : mesh.surface.points) point = place(point);
    expect_agrees_with_astar(set_of(std::move(mesh)), 100);
  }
}

TEST(DecompositionPlanner, CrossesAnOpenFloorOfManyPolygonsAsOneCell) {
  std::vector<PolygonSketch> squares;
  for (int x = 0; x < 8; ++x) {
    for (int z = 0; z < 8; ++z) squares.push_back(rectangle(x, z, x + 1, z + 1));
  }
  const World world(
      set_of(mesh_of(squares)),
      Config().set("planner.use=decomposition").set("planner.decomposition.threshold=0"));
  const Path path = world.find_path({0.5, 0, 1}, {6.5, 0, 5.5});
  EXPECT_EQ(path.expanded, 1);
  EXPECT_DOUBLE_EQ(path.graph_cost, 7.5);
  EXPECT_EQ(path.points.size(), 2);
}

// No bake makes an edge of no length, but a file can hold one.
TEST(DecompositionPlanner, FailsRatherThanCirclesAnEdgeOfNoLength) {
  const Vec3 beside{8 - 1e-11, 0, 8};
  const NavMesh mesh = mesh_of({{{{0, 0, 0}, {0, 0, 12}, beside, {4, 0, 4}}},
                                {{{0, 0, 12}, {12, 0, 7}, {8, 0, 8}, beside}},
                                {{{12, 0, 7}, {12, 0, 0}, {8, 0, 4}, {8, 0, 8}}},
                                {{{12, 0, 0}, {0, 0, 0}, {4, 0, 4}, {8, 0, 4}}},
                                {{{12, 0, 0}, {12, 0, 7}, {18, 0, 12}, {18, 0, 0}}}});
  const World world(set_of(mesh), Config().set("planner.use=decomposition"));
  const auto ask_all = [&] {
    for (const PolygonId polygon : mesh.polygons.ids()) {
      for (const Vec3 vertex : mesh.vertices) (void)world.find_path(mesh.centre(polygon), vertex);
    }
  };
  EXPECT_SAYS(error_of(ask_all), "goes round in circles");
}

}  // namespace
}  // namespace navkiln::test
