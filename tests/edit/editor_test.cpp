#include <thread>

#include "edit/editing.hpp"
#include "random.hpp"
#include "support/errors.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Two platforms, with a baked link from the first to the second.
NavMesh platforms() {
  NavMesh mesh = mesh_of({rectangle(0, 0, 10, 10), rectangle(100, 0, 110, 10)});
  mesh.links = {{.name = "zip", .from = {5, 1, 5}, .to = {105, 0, 5}, .both_ways = false}};
  return mesh;
}

// The names of the links that leave the polygon at a point.
std::vector<std::string> links_from(const Edited& world, Vec3 point) {
  const MeshView& mesh = world.version->mesh();
  std::vector<std::string> names;
  if (mesh.passages.empty()) return names;
  for (const PassageId passage : mesh.passages_from[world.at(point).value().polygon]) {
    names.push_back(mesh.passages[passage].link->name);
  }
  return names;
}

TEST(EditedLinks, RunOneWayOrBoth) {
  Edited world(platforms());
  EXPECT_THAT(links_from(world, {105, 0, 5}), IsEmpty());
  world.apply({Link{.name = "ferry", .from = {1, 0, 1}, .to = {101, 0, 1}, .area = "water"}});
  EXPECT_THAT(links_from(world, {5, 0, 5}), ElementsAre("zip", "ferry"));
  EXPECT_THAT(links_from(world, {105, 0, 5}), ElementsAre("ferry"));
  EXPECT_THAT(world.version->mesh().area_names, ElementsAre("ground", "water"));
  EXPECT_THAT(world.faults(), IsEmpty());
}

TEST(EditedLinks, FollowThePiecesAndAreShutWhileAnEndIsCovered) {
  Edited world(platforms());
  world.apply({box("crate", 101, 1, 102, 2), box("other", 7, 7, 8, 8)});
  const MeshView& mesh = world.version->mesh();
  const IdRange<PassageId> leaving = mesh.passages_from[world.at({5, 0, 5})->polygon];
  ASSERT_EQ(leaving.size(), 1U);
  EXPECT_EQ(mesh.passages[leaving.first].to.polygon, world.at({105, 0, 5})->polygon);

  world.apply({box("crate", 104, 4, 106, 6)});
  EXPECT_THAT(links_from(world, {5, 0, 5}), IsEmpty());
  world.apply({Removal{"crate"}});
  EXPECT_THAT(links_from(world, {5, 0, 5}), ElementsAre("zip"));
}

TEST(EditedLinks, ABakedOneIsMovedAndRemovedByItsName) {
  Edited world(platforms());
  world.apply({Link{.name = "zip", .from = {105, 0, 5}, .to = {5, 0, 5}, .both_ways = false}});
  EXPECT_THAT(links_from(world, {5, 0, 5}), IsEmpty());
  EXPECT_THAT(links_from(world, {105, 0, 5}), ElementsAre("zip"));
  world.apply({Removal{"zip"}});
  EXPECT_THAT(links_from(world, {105, 0, 5}), IsEmpty());
  EXPECT_EQ(world.summary().links, 0U);
  EXPECT_SAYS(error_of([&] { world.apply({Removal{"zip"}}); }), "nothing named");

  const auto again = world.editor.apply(*world.editor.original(), world.version->edits());
  EXPECT_THAT(again->flatten().mesh.links, IsEmpty());
}

TEST(EditedLinks, OneThatCannotBeTakenGetsAWarning) {
  Edited world(platforms());
  world.apply({Link{.name = "leap", .from = {5, 0, 5}, .to = {50, 0, 5}}});
  ASSERT_EQ(world.version->warnings().size(), 1U);
  EXPECT_SAYS(world.version->warnings().front(), "the end of the link \"leap\" is off the mesh");
  world.apply({box("crate", 1, 1, 2, 2)});
  EXPECT_THAT(world.version->warnings(), IsEmpty());
  world.apply({Link{.name = "leap", .from = {1, 0, 1}, .to = {105, 0, 5}}});
  EXPECT_SAYS(world.version->warnings().at(0), "radius of an obstacle");
}

TEST(Editor, RefusesABadEditAndKeepsTheVersion) {
  const double nan = std::nan("");
  const std::vector<std::pair<Edit, const char*>> cases{
      {box("", 1, 1, 2, 2), "has no name"},
      {box("a", nan, 1, 2, 2), "not a number"},
      {box("a", 1, 1, 2, 1e300), "too large"},
      {box("a", 1, 1, 2, 2, 3, 3), "has no height"},
      {barrel("a", {}, -1), "negative radius"},
      {barrel("a", {}, 0), "encloses no area"},
      {prism("a", {}), "encloses no area"},
      {prism("a", {{0, 0, 0}, {4, 0, 4}, {4, 0, 0}, {0, 0, 3}}), "crosses or touches itself"},
      {prism("a", {{0, 0, 0}, {1, 0, 1}, {2, 0, 2}}), "crosses or touches itself"},
      {Link{.name = "a", .from = {nan, 0, 0}}, "not a finite number"},
      {Link{.name = "a", .cost = -1}, "has a cost"},
      {Link{.name = "a", .area = ""}, "empty area type"},
      {Removal{"crates"}, "did you mean \"crate\""}};
  Edited world(squares(2, 2, 5));
  world.apply({box("crate", 4, 4, 6, 6)});
  const std::string hash = world.summary().hash;
  for (const auto& bad : cases) {
    EXPECT_SAYS(error_of([&] { world.apply({box("crate", 1, 1, 2, 2), bad.first}); }), bad.second);
    EXPECT_EQ(world.summary().hash, hash);
  }
}

TEST(Editor, TakesAnOutlineThatIsClockwiseOrClosed) {
  Edited world(squares(1, 1, 10));
  world.apply({prism("a", {{4, 0, 4}, {6, 0, 4}, {6, 0, 6}, {4, 0, 6}, {4, 0, 4}})});
  EXPECT_FALSE(world.at({5, 0, 5}));
  EXPECT_TRUE(world.at({5, 0, 6.51}));
}

TEST(Editor, NumbersStayBoundedWhileObstaclesWander) {
  Edited world(squares(10, 10, 4));
  levels::Random random(test::seed_from(1));
  for (int step = 0; step < 20'000; ++step) {
    const Vec3 base{random.between(0, 40), 0, random.between(0, 40)};
    world.apply({barrel(std::to_string(step % 5), base, 2)});
    const MeshView& mesh = world.version->mesh();
    ASSERT_LT(mesh.polygons.size(), 100U + 200);
    ASSERT_LT(mesh.corners.size(), 400U + 900);
    ASSERT_LT(mesh.vertices.size(), 121U + 300);
    ASSERT_LT(world.version->island_limit(), 12U);
  }
}

TEST(Editor, ADoorSplitsALargeIslandAndJoinsItAgain) {
  Edited world(squares(40, 40, 1));
  world.apply({box("wall", 20, -1, 21, 30), box("door", 20, 30, 21, 41)});
  EXPECT_FALSE(world.connects({1, 0, 1}, {39, 0, 1}));
  EXPECT_TRUE(world.connects({1, 0, 1}, {1, 0, 39}));
  const IslandId west = world.version->island(world.at({1, 0, 1})->polygon);
  EXPECT_EQ(world.version->nearest_where({30, 0, 5}, {20, 1}, {.island = west})->position,
            (Vec3{19.5, 0, 5}));
  world.apply({Removal{"door"}});
  EXPECT_TRUE(world.connects({1, 0, 1}, {39, 0, 1}));
}

// Each cut alone has a way round, and the short arc between them runs out before the long one.
TEST(Editor, CutsInOneListSplitARingThatNoneOfThemSplitsAlone) {
  Edited world(squares(40, 40, 1));
  world.apply({box("court", 4, 4, 36, 36), box("east", 35, 20, 41, 21)});
  world.apply({box("first", 10, -1, 11, 5), box("second", 16, -1, 17, 5)});
  EXPECT_EQ(world.summary().island_areas.size(), 3U);
  EXPECT_FALSE(world.connects({1, 0, 1}, {13, 0, 1}));
  EXPECT_FALSE(world.connects({1, 0, 1}, {39, 0, 1}));
  EXPECT_TRUE(world.connects({1, 0, 1}, {39, 0, 39}));

  world.apply({Removal{"east"}, Removal{"first"}, box("west", -1, 20, 5, 21)});
  EXPECT_TRUE(world.connects({1, 0, 1}, {13, 0, 1}));
  EXPECT_TRUE(world.connects({39, 0, 1}, {1, 0, 39}));
  EXPECT_FALSE(world.connects({1, 0, 1}, {1, 0, 39}));
}

TEST(Editor, TwoCutsSplitAnIslandAtBothEndsOfAShortStretch) {
  Edited world(squares(200, 1, 2));
  world.apply({box("first", 190, -1, 191, 3), box("second", 200, -1, 201, 3)});
  EXPECT_FALSE(world.connects({1, 0, 1}, {195, 0, 1}));
  EXPECT_FALSE(world.connects({1, 0, 1}, {399, 0, 1}));
  world.apply({Removal{"first"}, Removal{"second"}});
  EXPECT_TRUE(world.connects({1, 0, 1}, {399, 0, 1}));
}

TEST(Editor, ThreadsBranchFromOneVersionWithoutDisturbingEachOther) {
  Edited world(squares(12, 12, 3));
  for (int i = 0; i < 12; ++i)
    world.apply({barrel("old " + std::to_string(i), {3.0 * i, 0, 3.0 * i}, 1)});
  const auto hash_after_edits = [&] {
    auto version = world.version;
    for (int i = 0; i < 120; ++i) {
      version = world.editor.apply(
          *version,
          std::vector<Edit>{barrel("new " + std::to_string(i % 9), {0.3 * i, 0, 0.25 * i}, 1)});
    }
    return summarize(version->flatten().mesh).hash;
  };
  std::vector<std::string> hashes(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(hashes.size());
    for (std::string& hash : hashes) threads.emplace_back([&] { hash = hash_after_edits(); });
  }
  EXPECT_THAT(hashes, testing::Each(hash_after_edits()));
}

}  // namespace
}  // namespace navkiln::test
