#include <gtest/gtest.h>

#include <navkiln/world.hpp>
#include <thread>

#include "random.hpp"
#include "support/cell_floor.hpp"
#include "support/errors.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

constexpr int side = 40;
constexpr Vec3 west{0.5, 0, 0.5};
constexpr Vec3 east{side - 0.5, 0, side - 0.5};

// With holes, mud and road all over it, but not at its rim.
World rough_floor(levels::Random& random) {
  CellFloor floor{std::vector<std::string>(side, std::string(side, '.'))};
  for (int i = 0; i < 700; ++i) {
    floor.rows[1 + random.below(side - 2)][1 + random.below(side - 2)] = "##mmmr"[random.below(6)];
  }
  NavMesh mesh = floor.mesh();
  mesh.agent.radius = 0;
  return World(set_of(std::move(mesh)));
}

// Half of them are on vertices, some of which are pinched.
Vec3 any_place(levels::Random& random) {
  const Vec3 place{random.between(0, side), 0, random.between(0, side)};
  return random.chance(0.5) ? place : Vec3{std::round(place.x), 0, std::round(place.z)};
}

void expect_same(const Path& path, const Path& expected) {
  EXPECT_EQ(path.status, expected.status);
  EXPECT_EQ(path.points, expected.points);
  EXPECT_EQ(path.links, expected.links);
  EXPECT_EQ(path.cost, expected.cost);
  EXPECT_EQ(path.expanded, expected.expanded);
  EXPECT_EQ(path.trace, expected.trace);
}

TEST(PathSearch, EndsAsOneCallDoesAndCanBeFollowedMeanwhile) {
  levels::Random random(seed_from(1));
  World world = rough_floor(random);
  const std::array<Costs, 3> costs{{{}, {{"mud", 4}, {"road", 0.5}}, {{"mud", infinity}}}};
  for (std::size_t trip = 0; trip < 150 && !HasFailure(); ++trip) {
    SCOPED_TRACE(trip);
    if (trip % 30 == 29) {
      world.add(std::to_string(trip), shape::Link{any_place(random), any_place(random), false, 1});
    }
    const PathOptions options{.costs = costs[trip % 3],
                              .budget = trip % 7 == 0 ? 50 : UINT64_MAX,
                              .partial = random.chance(0.5),
                              .trace = true};
    const Vec3 from = any_place(random);
    const Vec3 to = any_place(random);
    PathSearch search = world.begin_path(from, to, options);
    const Path whole = world.find_path(from, to, options);
    for (std::uint64_t allowed = 0; !search.has_finished();) {
      const Path& partial = search.path();
      ASSERT_EQ(partial.status, PathStatus::partial);
      ASSERT_EQ(partial.expanded, allowed);
      EXPECT_EQ(partial.points.front(), whole.ends[0].position);
      EXPECT_TRUE(world.check_path(partial, {.costs = options.costs}));
      const std::uint64_t slice = random.below(40);
      allowed += slice;
      search.advance(slice);
      EXPECT_LE(search.path().expanded, allowed);
    }
    expect_same(search.path(), whole);
  }
}

TEST(PathSearch, LeadsOutOfATrapBeforeItHasFinished) {
  CellFloor floor{std::vector<std::string>(30, std::string(30, '.'))};
  for (int i = 2; i < 28; ++i) floor.rows[2][i] = floor.rows[27][i] = floor.rows[i][27] = '#';
  const World world(set_of(floor.mesh()));
  const Vec3 goal{29.5, 0, 12.5};
  const Path whole = world.find_path({20.5, 0, 12.5}, goal);
  PathSearch search = world.begin_path({20.5, 0, 12.5}, goal);
  ASSERT_FALSE(search.advance(whole.expanded / 2));
  EXPECT_LT(world.find_path(search.path().points.back(), goal).length, 0.9 * whole.length);
}

TEST(PathSearch, StaysOnItsVersionAmongOtherSearchesAndThreads) {
  levels::Random random(1);
  std::optional<World> world = rough_floor(random);
  const Path there = world->find_path(west, east);
  const Path back = world->find_path(east, west);
  PathSearch first = world->begin_path(west, east);
  PathSearch second = world->begin_path(east, west);
  world->add("wall", shape::Box{{20, 0, 20}, {1, 2, 100}});
  ASSERT_FALSE(first.advance(5) || second.advance(5));
  EXPECT_EQ(world->find_path(west, east).status, PathStatus::unreachable);
  world.reset();
  while (!first.has_finished() || !second.has_finished()) {
    const std::jthread other([&] { first.advance(7); });
    second.advance(7);
  }
  expect_same(first.path(), there);
  expect_same(second.path(), back);
  EXPECT_EQ(first.path().version, 0);
}

TEST(PathSearch, ThatIsGivenUpLeavesNothingForTheNext) {
  levels::Random random(1);
  const World world = rough_floor(random);
  EXPECT_FALSE(world.begin_path(east, west, {.costs = {{"mud", 9}}}).advance(20));
  PathSearch search = world.begin_path(west, east);
  EXPECT_TRUE(search.advance(UINT64_MAX));
  expect_same(search.path(), world.find_path(west, east));
}

TEST(PathSearch, FinishesAtOnceOffTheMeshAndRefusesAPlannerThatCannotPause) {
  const World world(set_of(CellFloor{{".."}}.mesh()));
  PathSearch search = world.begin_path(west, east);
  EXPECT_TRUE(search.has_finished());
  EXPECT_EQ(search.path().status, PathStatus::off_mesh);
  EXPECT_SAYS(error_of([&] { (void)world.begin_path(west, west, {.planner = "grid"}); }),
              "cannot search in slices");
}

}  // namespace
}  // namespace navkiln::test
