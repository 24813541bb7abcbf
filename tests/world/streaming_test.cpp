// A stream's budget and anchors, and the queries that are no paths.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "random.hpp"
#include "streamed_pair.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/seed.hpp"
#include "system_memory.hpp"
#include "tiled_file.hpp"
#include "transforms.hpp"

namespace navkiln::test {
namespace {

const Vec3 street{1.5, 0, 1.5};
const Vec3 far_street{118, 0, 118};
const WorldEdit crate{"crate", shape::Box{{30, 1, 1.5}, {2, 2, 2}}};

TEST(Streaming, AWorldFromShardsAnswersFromCornerToCornerWithinItsBudget) {
  const ScratchDir dir;
  std::vector<std::filesystem::path> squares;
  std::vector<std::filesystem::path> parts;
  for (int square = 0; square < 9; ++square) {
    const Scene scene = levels::countryside(200, square % 3, square / 3, 1);
    squares.push_back(dir.write(fmt::format("{}.obj", square), levels::to_obj(scene)));
  }
  for (int index = 0; index < 3; ++index) {
    parts.push_back(dir / fmt::format("{}.navkiln", index));
    bake(squares, {}, {.shard = {index, 3}}).meshes.save(parts.back());
  }
  constexpr std::size_t budget = few_megabytes;
  const StreamedPair pair(join_parts(parts).meshes, budget);
  EXPECT_GT(pair.bytes.size(), budget);
  EXPECT_EQ(pair.stream.usage().tiles_read, 0U);
  EXPECT_TRUE(pair.expect_alike({{4, 0, 4}, {596, 0, 596}}));
  EXPECT_TRUE(pair.expect_alike({{596, 0, 4}, {4, 0, 596}}));
  EXPECT_LE(pair.stream.usage().most_held, budget);
}

TEST(Streaming, ItsCountOfMemoryIsNoLessThanTheHeaps) {
  StreamedPair pair(small_town(), 4 << 20);
  const std::vector<PathQuery> trips = pair.trips(30, 1);
  const auto walk = [&] {
    for (const PathQuery& trip : trips) ASSERT_TRUE(pair.streamed.find_path(trip.from, trip.to));
  };
  constexpr std::size_t threads_own = 1 << 20;
  const std::uint64_t before = heap_in_use();
  if (before == 0) GTEST_SKIP() << "the heap cannot be measured here";
  walk();
  EXPECT_LE(heap_in_use() - before, pair.stream.usage().held + threads_own);
  EXPECT_LE(pair.stream.usage().most_held, pair.stream.usage().budget);
}

TEST(Streaming, OpeningReadsOnlyTheIndex) {
  const std::string bytes = small_town().to_bytes();
  MeshSource source = MeshSource::memory(bytes);
  std::size_t read = 0;
  source.read = [&](std::uint64_t offset, std::span<char> part) {
    read += bytes.copy(part.data(), part.size(), offset);
  };
  const MeshStream stream(source);
  const World world(stream);
  EXPECT_LT(read, bytes.size() / 20);
  EXPECT_TRUE(world.is_streamed());
  EXPECT_EQ(stream.summary().hash, summarize(*small_town().mesh()).hash);
  EXPECT_EQ(stream.summary().polygons, small_town().mesh()->polygons.size());
  EXPECT_EQ(world.agent().radius, small_town().mesh()->agent.radius);
}

TEST(Streaming, QueriesNearAnAnchorReadNothingThoughTheCacheTurnsOver) {
  StreamedPair pair(small_town(), 4 << 20);
  pair.streamed.set_anchors({{street, 20}});
  EXPECT_EQ(pair.streamed.version(), 0U);
  EXPECT_GT(pair.stream.usage().anchored, 0U);
  for (const PathQuery& trip : pair.trips(20, 2)) pair.expect_alike(trip);
  pair.apply({{"post", shape::Box{{6, 1, 1.5}, {0.5, 2, 0.5}}}});

  const std::size_t read = pair.stream.usage().tiles_read;
  EXPECT_GT(pair.streamed.find_path(street, {12, 0, 1.5}).points.size(), 2U);
  EXPECT_TRUE(pair.streamed.instance().move(street, {3, 0, 2}));
  EXPECT_EQ(pair.stream.usage().tiles_read, read);

  pair.streamed.set_anchors({{far_street, 20}});
  pair.expect_alike({far_street, {110, 0, 118}});
  pair.expect_alike({street, {12, 0, 1.5}});
  pair.streamed.set_anchors({});
  EXPECT_EQ(pair.stream.usage().anchored, 0U);
}

TEST(Streaming, AnchorsBeyondTheBudgetAreRefusedForAllInstancesTogether) {
  StreamedPair pair(small_town(), 1 << 20);
  const std::vector<Anchor> few{{{60, 0, 60}, 20}};
  pair.streamed.set_anchors(few);
  EXPECT_THROW(pair.streamed.set_anchors({{street, infinity}}), OverStreamBudget);
  EXPECT_SAYS(error_of([&] { pair.streamed.set_anchors({{street, -1}}); }), "radius");
  EXPECT_EQ(pair.streamed.anchors(), few);

  std::vector<World> matches;
  const auto start_many = [&] {
    for (int i = 0; i < 100; ++i)
      matches.emplace_back(pair.streamed.instance()).set_anchors({{street, 30}});
  };
  EXPECT_THROW(start_many(), OverStreamBudget);
  EXPECT_THROW(MeshStream(MeshSource::memory(pair.bytes), 100), OverStreamBudget);
}

TEST(Streaming, AWorldThatEndsGivesItsMemoryBack) {
  const StreamedPair pair(small_town());
  (void)pair.streamed.find_path(street, far_street);
  const std::size_t held = pair.stream.usage().held;
  (void)World(pair.stream).find_path(street, far_street);
  EXPECT_EQ(pair.stream.usage().held, held);
}

TEST(Streaming, LocalQueriesAnswerAsOnTheWholeMesh) {
  StreamedPair pair(small_town());
  pair.apply({crate, {"bog", shape::Box{{60, 0, 60}, {30, 2, 5}}, "mud"}});
  levels::Random random(seed_from(3));
  const auto& [bytes, stream, streamed, whole] = pair;
  for (const auto& [here, far, _] : pair.trips(60, random.bits())) {
    const Vec3 near =
        here + Vec3{random.between(-3, 3), random.between(-1, 1), random.between(-3, 3)};
    const auto snapped = streamed.nearest(near);
    ASSERT_EQ(snapped.has_value(), whole.nearest(near).has_value());
    if (snapped) {
      EXPECT_EQ(snapped->position, whole.nearest(near).value().position);
      EXPECT_EQ(snapped->polygon, whole.nearest(near).value().origin);
      EXPECT_EQ(streamed.nearest(*snapped).value().snapped, 0);
    }
    EXPECT_EQ(streamed.height(near), whole.height(near));
    for (const Vec3 to : {near, far}) {
      EXPECT_EQ(streamed.raycast(here, to).value().end.position,
                whole.raycast(here, to).value().end.position);
      EXPECT_EQ(streamed.move(here, to).value().end.position,
                whole.move(here, to).value().end.position);
    }
    EXPECT_EQ(streamed.nearest_wall(here).value().distance,
              whole.nearest_wall(here).value().distance);
    EXPECT_EQ(streamed.nearest_wall(here, 1).has_value(), whole.nearest_wall(here, 1).has_value());
  }
}

TEST(Streaming, APathIsCheckedAStretchAtATime) {
  StreamedPair pair(small_town(), 1 << 20);
  const Path path = pair.whole.find_path(street, far_street);
  pair.apply({{"late", shape::Box{path.points[path.points.size() - 2], {2, 2, 2}}}});
  for (const std::size_t first : {std::size_t{0}, path.points.size() - 1}) {
    const PathCheck check = pair.streamed.check_path(path, {.first_point = first});
    EXPECT_EQ(check.holds, first > 0);
    EXPECT_EQ(check.good_points, pair.whole.check_path(path, {.first_point = first}).good_points);
  }
}

TEST(Streaming, RandomPointsAreUniformOverTheGroundThatQualifies) {
  StreamedPair pair(small_town());
  pair.apply({{"fence", shape::Box{{40, 10, 60}, {1, 60, 200}}},
              {"lake", shape::Box{{90, 0, 90}, {60, 2, 60}}, "water"}});
  const auto share_upstairs = [](const std::vector<SurfacePoint>& points) {
    const auto is_up = [](const SurfacePoint& point) { return point.position.y > 1; };
    return static_cast<double>(std::ranges::count_if(points, is_up)) /
           static_cast<double>(points.size());
  };
  const RandomOptions dry{.seed = 1, .costs = {{"water", infinity}}};
  const std::vector<SurfacePoint> points = pair.streamed.random_points(4000, dry);
  ASSERT_EQ(points.size(), 4000U);
  EXPECT_NEAR(share_upstairs(points), share_upstairs(pair.whole.random_points(4000, dry)), 0.04);
  EXPECT_THAT(points, testing::Each(testing::Field(&SurfacePoint::area, "ground")));
  EXPECT_EQ(pair.streamed.random_points(4000, dry).back().position, points.back().position);

  const Vec3 centre{36, 0, 1.5};
  for (const double radius : {10.0, 50.0}) {
    const auto near =
        pair.streamed.random_points(30, {.centre = centre, .radius = radius, .reachable = true});
    ASSERT_EQ(near.size(), 30U);
    for (const SurfacePoint& point : near) {
      EXPECT_LT(distance(point.position, centre), radius);
      EXPECT_TRUE(pair.whole.reachable(centre, point.position));
    }
  }
  EXPECT_THAT(pair.streamed.random_points(1, {.centre = Vec3{900, 0, 0}, .radius = 99}),
              testing::IsEmpty());
}

TEST(Streaming, AttributesAreReadAtAPoint) {
  MeshSet meshes = small_town();
  NavMesh mesh = *meshes.mesh();
  for (const PolygonId polygon : mesh.polygons.ids()) mesh.attributes["rank"].add(polygon.value);
  meshes.meshes = {std::make_shared<const NavMesh>(std::move(mesh))};
  const StreamedPair pair(meshes);
  const SurfacePoint point = pair.streamed.nearest(far_street).value();
  EXPECT_EQ(pair.streamed.attribute("rank", point), point.polygon.value);
  EXPECT_SAYS(error_of([&] { (void)pair.streamed.attribute("rang", point); }), "it has rank");
}

TEST(Streaming, TheWholeMeshIsReadOnlyForWhoeverAsks) {
  StreamedPair pair(small_town());
  pair.apply({crate});
  EXPECT_EQ(summarize(pair.streamed.mesh()).hash, summarize(pair.whole.mesh()).hash);
  EXPECT_EQ(summarize(*pair.streamed.edited_mesh().mesh).hash,
            summarize(*pair.whole.edited_mesh().mesh).hash);
}

TEST(Streaming, PointsAreInTheLevelsFrame) {
  MeshSet meshes = fine_fields();
  meshes.frame.up = Frame::Up::z;
  StreamedPair pair(meshes, few_megabytes);
  pair.streamed.set_anchors({{{20, -20, 0}, 8}});
  EXPECT_GT(pair.stream.usage().anchored, 0U);
  pair.apply({{"rope", shape::Link{{4, -4, 0}, {4, -60, 0}}}});
  EXPECT_TRUE(pair.expect_alike({{2, -2, 0}, {198, -198, 0}}));
  EXPECT_EQ(pair.streamed.raycast({2, -2, 0}, {2, -500, 0}).value().end.position,
            pair.whole.raycast({2, -2, 0}, {2, -500, 0}).value().end.position);
}

TEST(Streaming, TheGraphIsTheSameOnAnyNumberOfThreads) {
  EXPECT_TRUE(small_town().to_bytes(1) == small_town().to_bytes(0));
}

TEST(Streaming, EachAgentHasItsOwnGraph) {
  const MeshSet meshes =
      bake_scene(levels::town(60, 1).scene, config_with({"agents.ogre.radius=1.6"})).meshes;
  const StreamedPair pair(meshes, 1 << 24, {}, "ogre");
  EXPECT_THAT(pair.stream.agents(), testing::ElementsAre("default", "ogre"));
  for (const PathQuery& trip : pair.trips(20, 1)) pair.expect_alike(trip);
}

TEST(Streaming, WhatNeedsTheWholeMeshIsRefusedWithACure) {
  StreamedPair pair(small_town());
  World& world = pair.streamed;
  const shape::Geometry plank{{{0, 0, 0}, {0, 0, 2}, {8, 0, 2}}, {{0, 1, 2}}};
  EXPECT_SAYS(error_of([&] { world.add("plank", plank); }), "open the file whole");
  EXPECT_SAYS(error_of([&] { world.save_prepared("unused"); }), "open the file whole");
  EXPECT_SAYS(error_of([&] { (void)world.nearest(street, {.island = IslandId(0)}); }), "reachable");
  const WorldEdit flood{"flood", shape::Box{{60, 0, 60}, {200, 2, 200}}, "water"};
  EXPECT_THROW(world.apply({&flood, 1}, {.budget = 1000}), OverEditBudget);
  EXPECT_EQ(world.version(), 0U);
  EXPECT_EQ(world.apply({&flood, 1}, {.budget = 100'000'000}).version, 1U);
}

TEST(Streaming, ADamagedTileIsNamedAndTheOthersAnswer) {
  std::string bytes = small_town().to_bytes();
  const FileHead head = read_head(MeshSource::memory(bytes));
  std::size_t offset = head.end;
  for (const Block& block : decode_index(head.bytes).blocks) {
    if (block.key == TileKey{0, 0} && block.kind == BlockKind::mesh) bytes[offset + 9] ^= 1;
    offset += block.size;
  }
  const World world(MeshStream(MeshSource::memory(bytes)));
  EXPECT_THROW((void)world.nearest(street), DamagedTiles);
  EXPECT_SAYS(error_of([&] { (void)world.find_path(far_street, street); }), "the tile (0, 0)");
  EXPECT_TRUE(world.find_path(far_street, {118, 0, 60}));
}

TEST(Streaming, FilesWithNoCoarseGraphOpenWholeWithAWarning) {
  for (const char* folder : {"v1", "v2"}) {
    const MeshStream stream(
        MeshSource::file(source_dir() / "tests/compatibility" / folder / "level.navkiln"));
    World world(stream);
    world.set_anchors({{street, 1}});
    EXPECT_FALSE(world.is_streamed());
    EXPECT_THAT(world.warnings(), testing::Contains(testing::HasSubstr("read whole")));
    EXPECT_EQ(summarize(world.mesh()).hash, stream.summary().hash);
  }
}

TEST(Streaming, ThreadsQueryWhileAnchorsAndEditsMove) {
  StreamedPair pair(small_town(), 4 << 20);
  const std::vector<PathQuery> trips = pair.trips(8, 4);
  std::atomic<int> found = 0;
  const auto read = [&] {
    for (const PathQuery& trip : trips)
      found += pair.streamed.find_path(trip.from, trip.to) ? 1 : 0;
  };
  {
    const std::jthread first(read);
    const std::jthread second(read);
    for (const PathQuery& trip : trips) {
      pair.streamed.set_anchors({{trip.from, 10}});
      pair.streamed.add("puddle", shape::Box{trip.to, {3, 1, 3}}, "water");
    }
  }
  EXPECT_EQ(found, 16);
}

}  // namespace
}  // namespace navkiln::test
