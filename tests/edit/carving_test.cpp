#include <numbers>

#include "edit/editing.hpp"
#include "levels.hpp"
#include "mesh_index.hpp"
#include "support/baking.hpp"
#include "support/errors.hpp"

namespace navkiln::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

NavMesh floor_for_a_point(int columns, int rows, double size) {
  NavMesh mesh = squares(columns, rows, size);
  mesh.agent.radius = 0;
  return mesh;
}

// A corridor along X, as a mesh for an agent of radius 0.5.
Edited corridor(double width) {
  const double half = width / 2 - 0.5;
  return Edited(mesh_of({rectangle(0, -half, 10, half), rectangle(10, -half, 20, half)}));
}

TEST(Carving, TwoBarrelsShutACorridorAndOneDoesNot) {
  for (const double x : {7.3, 10.0}) {
    Edited world = corridor(2.6);
    world.apply({barrel("left", {x, 0, 0.8}, 0.5)});
    EXPECT_TRUE(world.connects({1, 0, 0}, {19, 0, 0}));
    world.apply({barrel("right", {x, 0, -0.8}, 0.5)});
    EXPECT_FALSE(world.connects({1, 0, 0}, {19, 0, 0}));
    EXPECT_THAT(world.faults(), IsEmpty());
    world.apply({Removal{"left"}});
    EXPECT_TRUE(world.connects({1, 0, 0}, {19, 0, 0}));
  }
}

TEST(Carving, AGapThatIsAMillimetreWiderThanTheAgentStaysOpen) {
  Edited world = corridor(4);
  world.apply({barrel("left", {5, 0, 1.0005}, 0.5), barrel("right", {5, 0, -1.0005}, 0.5)});
  EXPECT_TRUE(world.connects({1, 0, 0}, {19, 0, 0}));
  world.apply({barrel("left", {5, 0, 1}, 0.5), barrel("right", {5, 0, -1}, 0.5)});
  EXPECT_FALSE(world.connects({1, 0, 0}, {19, 0, 0}));
}

TEST(Carving, TakesACornerThatLiesBetweenTheLastStationAndTheNext) {
  const double step = std::exp2(-17);
  const double side = 10 + 0.4 * step;
  const Vec3 tip{10 + 0.2 * step, 0, side};
  const Vec3 way{6, 0, 12};
  Edited world(floor_for_a_point(1, 1, side));
  world.apply({prism("rock", {tip - way, tip + way, {30, 0, 0}})});
  EXPECT_FALSE(world.at({side, 0, side}));
  EXPECT_THAT(world.faults(), IsEmpty());
}

TEST(Carving, AGrownCrateTakesLittleMoreThanItsExactArea) {
  Edited world(squares(2, 2, 10));
  world.apply({box("crate", 9, 9, 11, 11)});
  const double exact = 4 + 8 * 0.5 + std::numbers::pi * 0.25;
  EXPECT_GT(400 - world.summary().area, exact);
  EXPECT_LT(400 - world.summary().area, exact + 0.05);
}

TEST(Carving, RoundNumbersStayExact) {
  Edited world(floor_for_a_point(2, 2, 8));
  world.apply({box("crate", 6, 5, 9.5, 8)});
  EXPECT_EQ(world.summary().area, 256 - 3.5 * 3);
  EXPECT_EQ(world.version->replaced().size(), 4U);  // two only get a straight corner
}

TEST(Carving, AConcavePrismLeavesItsBayWalkable) {
  Edited world(squares(3, 3, 5));
  world.apply({prism("cup", {{3, 0, 3},
                             {12, 0, 3},
                             {12, 0, 12},
                             {10, 0, 12},
                             {10, 0, 5},
                             {5, 0, 5},
                             {5, 0, 12},
                             {3, 0, 12}})});
  EXPECT_THAT(world.faults(), IsEmpty());
  EXPECT_TRUE(world.connects({7, 0, 5.51}, {1, 0, 1}));
  EXPECT_FALSE(world.at({7, 0, 5.49}));
  world.apply({box("lid", 3, 11, 12, 12)});
  EXPECT_FALSE(world.connects({7, 0, 7}, {1, 0, 1}));
}

TEST(Carving, ACrateUnderABridgeLeavesTheDeckAlone) {
  Edited world(mesh_of({rectangle(0, 0, 10, 10), rectangle(0, 4, 10, 6, 3)}));
  world.apply({box("crate", 4, 4, 6, 6, 0, 2)});
  EXPECT_THAT(world.version->replaced(), ElementsAre(PolygonId(0)));
  EXPECT_FALSE(world.at({5, 0, 5}));
  world.apply({box("crate", 4, 4, 6, 6, 3, 5)});
  EXPECT_THAT(world.version->replaced(), ElementsAre(PolygonId(1)));
  EXPECT_FALSE(world.connects({1, 3, 5}, {9, 3, 5}));
}

TEST(Carving, AnAgentStepsOverWhatIsLowAndPassesUnderWhatIsHigh) {
  Edited world(squares(1, 1, 20));
  world.apply({box("kerb", 2, 2, 3, 3, 0, 0.4), box("beam", 6, 6, 7, 7, 2, 3),
               box("bench", 10, 10, 11, 11, 0, 0.41), box("branch", 14, 14, 15, 15, 1.99, 3)});
  EXPECT_TRUE(world.at({2.5, 0, 2.5}));
  EXPECT_TRUE(world.at({6.5, 0, 6.5}));
  EXPECT_FALSE(world.at({10.5, 0, 10.5}));
  EXPECT_FALSE(world.at({14.5, 0, 14.5}));
}

TEST(Carving, ARampIsCutOnlyWhereItPassesThroughASlab) {
  Edited world(mesh_of({{{{0, 0, 0}, {0, 0, 4}, {40, 10, 4}, {40, 10, 0}}}}));
  world.apply({box("slab", -5, -5, 45, 9, 5, 6)});  // in the way of floors from 3 to 5.6
  EXPECT_THAT(world.faults(), IsEmpty());
  EXPECT_NEAR(world.summary().area, 160 - 4 * (22.4 - 12), 1e-3);
  EXPECT_NEAR(world.at({11.9, 3, 2}).value().position.y, 2.975, 1e-9);
  EXPECT_FALSE(world.connects({11.9, 3, 2}, {22.5, 5.6, 2}));
}

// One polygon, whose diagonal is `rise` below its other two corners.
NavMesh folded_square(double rise) {
  NavMesh mesh = mesh_of({{{{0, 0, 0}, {0, rise, 20}, {20, 0, 20}, {20, rise, 0}}}});
  mesh.surface.points.front().y = 0;  // the middle of its fan
  return mesh;
}

// It loses the floor between those distances from the fold, measured along its side.
double folded_area_without(double near, double far) {
  return 400 - ((20 - near) * (20 - near) - (20 - far) * (20 - far));
}

TEST(Carving, AGullyStaysOpenUnderABridge) {
  Edited world(folded_square(5));
  world.apply({box("bridge", -5, -5, 25, 25, 3, 4)});  // in the way of floors from 1 to 3.6
  EXPECT_THAT(world.faults(), IsEmpty());
  EXPECT_NEAR(world.summary().area, folded_area_without(4, 14.4), 0.1);
  EXPECT_TRUE(world.connects({1, 0, 1}, {19, 0, 19}));
}

TEST(Carving, ARidgeStaysDryAboveAFlood) {
  Edited world(folded_square(-5));
  world.apply({marked(box("flood", -5, -5, 25, 25, -9, -2), "water")});
  EXPECT_THAT(world.faults(), IsEmpty());
  EXPECT_EQ(world.area_at({10, 0, 10}), "ground");
  EXPECT_EQ(world.area_at({4, -3, 16}), "water");
  EXPECT_EQ(world.area_at({16, -3, 4}), "water");
}

TEST(Carving, AnObstacleThatTouchesNothingIsAddedAndRemovedLikeAnyOther) {
  Edited world(squares(2, 2, 5));
  const std::string hash = world.summary().hash;
  world.apply({box("far", 100, 100, 101, 101)});
  EXPECT_EQ(world.version->edits().size(), 1U);
  EXPECT_EQ(world.summary().hash, hash);
  world.apply({Removal{"far"}});
  EXPECT_THAT(world.version->edits(), IsEmpty());
  EXPECT_SAYS(error_of([&] { world.apply({Removal{"far"}}); }), "nothing named \"far\"");
}

TEST(Carving, AnObstacleMayCoverTheWholeMesh) {
  Edited world(squares(3, 3, 5));
  world.apply({box("flood", -1e6, -1e6, 1e6, 1e6)});
  EXPECT_EQ(world.summary().polygons, 0U);
  EXPECT_FALSE(world.version->nearest({5, 0, 5}, {50, 50}, nullptr));
  world.apply({Removal{"flood"}});
  EXPECT_TRUE(world.connects({1, 0, 1}, {14, 0, 14}));
}

TEST(Carving, OnlyOverlappedPolygonsAreReplacedAndOlderVersionsStayAsTheyWere) {
  Edited world(squares(5, 5, 10));
  world.apply({box("crate", 24, 24, 26, 26)});
  const auto older = world.version;
  const std::string hash = world.summary().hash;
  world.apply({box("crate", 9, 4, 11, 6)});
  EXPECT_THAT(world.version->replaced(), ElementsAre(PolygonId(0), PolygonId(1)));
  EXPECT_THAT(older->replaced(), ElementsAre(PolygonId(12)));
  EXPECT_EQ(summarize(older->flatten().mesh).hash, hash);
}

TEST(Carving, AnEditInACrowdedPolygonLeavesFarPiecesAsTheyWere) {
  Edited world(squares(1, 1, 64));
  std::vector<Edit> posts;
  for (int i = 0; i < 400; ++i) {
    const auto [row, column] = std::div(i, 20);
    posts.emplace_back(barrel(std::to_string(i), {3.0 + 3 * column, 0, 3.0 + 3 * row}, 0.2));
  }
  world.apply(posts);
  const auto before = world.version;
  world.apply({box("crate", 4, 4, 5, 5)});
  EXPECT_THAT(world.faults(), IsEmpty());

  const IdRange<PolygonId> pieces = before->pieces(PolygonId(0));
  std::size_t kept = 0;
  for (const PolygonId piece : pieces) {
    const MeshView& now = world.version->mesh();
    kept += !now.is_gap(piece) && now.centre(piece) == before->mesh().centre(piece);
  }
  EXPECT_GT(kept, pieces.size() * 3 / 4);
}

TEST(Carving, PiecesComeFromTheChosenPlugins) {
  const auto pieces = [](const std::string& merge) {
    Edited world(floor_for_a_point(1, 1, 10), "ear-clipping", merge);
    world.apply({box("crate", 4, 4, 6, 6)});
    return world.summary().polygons;
  };
  EXPECT_EQ(pieces("none"), 8U);
  EXPECT_EQ(pieces("longest-edge"), 4U);
}

TEST(Carving, APluginThatFailsIsNamedAndTheHoleIsStillCut) {
  struct Broken : Merge {
    Polygons merge(const MergeRequest& /*request*/, Context& /*context*/) const override {
      throw std::runtime_error("out of order");
    }
  };
  const Editor editor(std::make_shared<const NavMesh>(floor_for_a_point(2, 1, 8)), {},
                      load_plugin<Partition>("ear-clipping"),
                      {std::make_shared<Broken>(), {.name = "broken"}});
  const auto version =
      editor.apply(*editor.original(), std::vector<Edit>{box("crate", 7, 4, 9, 6)});
  ASSERT_EQ(version->warnings().size(), 1U);
  EXPECT_SAYS(version->warnings().front(), "merge/broken");
  EXPECT_THAT(validate(version->flatten().mesh), IsEmpty());
  EXPECT_EQ(summarize(version->flatten().mesh).area, 124);
}

TEST(Carving, PiecesInheritAttributesAndFollowTheDetail) {
  NavMesh mesh = *checked_bake(levels::hills(24, 1)).meshes.mesh();
  for (const PolygonId polygon : mesh.polygons.ids()) mesh.attributes["cover"].add(polygon.value);
  Edited world(mesh);
  world.apply({barrel("tank", mesh.centre(PolygonId(0)) - Vec3{0, 0.3, 0}, 1)});
  ASSERT_FALSE(world.version->replaced().empty());
  const FlatCopy flat = world.version->flatten();
  const MeshIndex copy(flat.mesh);
  for (const PolygonId polygon : flat.mesh.polygons.ids()) {
    const PolygonId origin = world.version->origin(flat.to_version[polygon]);
    const Vec3 centre = flat.mesh.centre(polygon);
    EXPECT_EQ(flat.mesh.attributes.at("cover")[polygon], origin.value);
    EXPECT_NEAR(copy.height(polygon, centre), world.editor.original()->height(origin, centre),
                1e-8);
  }
}

TEST(Marks, AreNotGrownAndALaterOneWins) {
  Edited world(squares(2, 2, 8));
  world.apply({marked(box("bog", 2, 2, 10, 10), "mud"), marked(box("pond", 6, 6, 12, 12), "ice")});
  EXPECT_EQ(world.summary().area, 256);
  EXPECT_EQ(world.area_at({1.99, 0, 5}), "ground");
  EXPECT_EQ(world.area_at({2.01, 0, 5}), "mud");
  EXPECT_EQ(world.area_at({7, 0, 7}), "ice");
  world.apply({marked(box("bog", 2, 2, 10, 10), "mud")});
  EXPECT_EQ(world.area_at({7, 0, 7}), "mud");
}

TEST(Marks, NeverFillAHoleNorReachAnotherStorey) {
  Edited world(mesh_of({rectangle(0, 0, 10, 10), rectangle(0, 0, 10, 10, 3)}));
  world.apply({box("crate", 4, 4, 6, 6), marked(box("bog", 0, 0, 10, 10), "mud")});
  EXPECT_EQ(world.area_at({5, 0, 5}), "nothing");
  EXPECT_EQ(world.area_at({1, 0, 1}), "mud");
  EXPECT_EQ(world.area_at({1, 3, 1}), "ground");
}

TEST(Marks, GiveBackTheAreaTypesThatNoEditUses) {
  Edited world(squares(1, 1, 10));
  const auto mark = [](int name, int area) {
    return marked(box(std::to_string(name), 1, 1, 2, 2), "type " + std::to_string(area));
  };
  for (int i = 0; i < 254; ++i) world.apply({mark(i, i)});
  EXPECT_SAYS(error_of([&] { world.apply({mark(254, 254)}); }), "256th area type");
  for (int i = 300; i < 310; ++i) world.apply({mark(7, i)});
  EXPECT_EQ(world.area_at({1.5, 0, 1.5}), "type 309");
}

}  // namespace
}  // namespace navkiln::test
