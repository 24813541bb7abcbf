#include "levels.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <navkiln/navkiln.hpp>
#include <set>

#include "builder.hpp"
#include "random.hpp"
#include "support/files.hpp"

namespace navkiln::levels {
namespace {

std::array<Vec3, 3> corners_of(const Scene& scene, const SceneTriangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return {scene.vertices[a], scene.vertices[b], scene.vertices[c]};
}

// Positive only if the faces of closed solids look outward.
double signed_volume(const Scene& scene) {
  double volume = 0;
  for (const SceneTriangle& triangle : scene.triangles) {
    const auto [a, b, c] = corners_of(scene, triangle);
    volume += dot(a, cross(b, c)) / 6;
  }
  return volume;
}

std::vector<Config> both_agents() {
  return {Config(), Config().load("recast-demo").set("agent.climb=0.4")};
}

// Without snapping to another storey.
const PathOptions exact_ends{.snap = Snap{.across = 0.01, .height = 0.35}};

TEST(Random, GivesSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.bits(), 0xe220a8397b1dcdaf);
  EXPECT_EQ(random.bits(), 0x6e789e6aa1b965f4);
}

TEST(Builder, SolidsAreClosedAndFaceOutward) {
  const auto volume_of = [](auto build) {
    Builder builder;
    builder.place({30, {5, 6, 7}});
    build(builder);
    return signed_volume(builder.finish());
  };
  EXPECT_NEAR(volume_of([](Builder& b) { b.box({1, 1, 1}, {2, 3, 4}, 25); }), 24, 0.02);
  EXPECT_NEAR(volume_of([](Builder& b) { b.ramp({}, {10, 3, 0}, 2); }), 4, 0.02);
  EXPECT_NEAR(volume_of([](Builder& b) { b.stairs({}, {0, 2, 4}, 3, 10); }), 2.4, 0.02);
  EXPECT_NEAR(volume_of([](Builder& b) { b.wall({}, {10, 0, 0}, 3, {{4, 2, 2.5}}); }), 5, 0.03);
  EXPECT_NEAR(volume_of([](Builder& b) { b.spiral({{}, 1, 3, 4, 2}); }), 10, 0.1);
}

TEST(Placement, QuarterTurnsAreExactAndCounterClockwise) {
  const Vec3 turned = Placement{.yaw = 90}({2, 1, 0});
  EXPECT_EQ(turned, (Vec3{0, 1, -2}));
  EXPECT_GT(turn({}, {2, 1, 0}, turned), 0);
  EXPECT_EQ((Placement{180, {10, 20, 30}}({1, 2, 3})), (Vec3{9, 22, 27}));
}

TEST(Shuffled, ChangesTheOrderAndKeepsEachFaceAndItsWinding) {
  const auto faces = [](const Scene& scene) {
    std::multiset<std::array<VertexId, 3>> set;
    for (const SceneTriangle& triangle : scene.triangles) {
      auto ring = triangle.vertices;
      std::rotate(ring.begin(), std::min_element(ring.begin(), ring.end()), ring.end());
      set.insert(ring);
    }
    return set;
  };
  const Scene scene = triangle_soup(50, 1);
  EXPECT_NE(to_obj(shuffled(scene, 1)), to_obj(scene));
  EXPECT_EQ(faces(shuffled(scene, 1)), faces(scene));
}

TEST(ToObj, ReadsBackExactly) {
  const Scene scene = placed(triangle_soup(50, 1), {17, {4.5e6, 300, -5.2e6}});
  const test::ScratchDir folder;
  const Scene read = read_scene({folder.write("soup.obj", to_obj(scene))});
  EXPECT_EQ(to_obj(read), to_obj(scene));
}

TEST(Levels, DependOnTheSeedAlone) {
  using Generator = Scene (*)(std::uint64_t);
  for (const Generator generate : std::initializer_list<Generator>{
           [](std::uint64_t seed) { return town(30, seed).scene; },
           [](std::uint64_t seed) { return hills(20, seed); },
           [](std::uint64_t seed) { return pillar_field(20, 4, seed).scene; },
           [](std::uint64_t seed) { return triangle_soup(20, seed); }}) {
    EXPECT_EQ(to_obj(generate(1)), to_obj(generate(1)));
    EXPECT_NE(to_obj(generate(1)), to_obj(generate(2)));
  }
}

TEST(PillarField, FreeAreaAgreesWithSampling) {
  const PillarField field = pillar_field(15, 3, 1);
  constexpr double radius = 0.5;
  const auto is_denied_by = [](const std::vector<Vec3>& pillar, Vec3 point) {
    bool inside = true;
    for (std::size_t i = 0; i < pillar.size(); ++i) {
      const Vec3 from = pillar[i];
      const Vec3 to = pillar[(i + 1) % pillar.size()];
      if (ground_distance(point, nearest_on_segment(point, from, to)) < radius) return true;
      inside = inside && turn(from, to, point) > 0;
    }
    return inside;
  };

  constexpr int samples = 220;
  const double step = (field.size - 2 * radius) / samples;
  double area = 0;
  for (int row = 0; row < samples; ++row) {
    for (int column = 0; column < samples; ++column) {
      const Vec3 point{radius + (column + 0.5) * step, 0, radius + (row + 0.5) * step};
      const auto denies = [&](const auto& pillar) { return is_denied_by(pillar, point); };
      if (std::none_of(field.pillars.begin(), field.pillars.end(), denies)) area += step * step;
    }
  }
  EXPECT_NEAR(field.free_area(radius), area, 0.1);
}

TEST(PillarField, RefusesMorePillarsThanFit) { EXPECT_THROW(pillar_field(10, 50, 1), Error); }

TEST(Sample, IsWhatConfigsHolds) {
  const std::string generated = to_obj(sample().scene);
  if (test::read_text(test::source_dir() / "configs" / "sample.obj") == generated) return;
  const auto file = test::build_dir() / "sample.obj";
  std::ofstream(file, std::ios::binary) << generated;
  FAIL() << "configs/sample.obj is out of date: replace it with " << file;
}

TEST(Sample, TheRouteTakesTheStairsTheBridgeAndTheSpiral) {
  const Sample level = sample();
  for (const Config& config : both_agents()) {
    const World world(bake_scene(level.scene, config, {.check = true}).meshes);
    PathOptions options = exact_ends;
    options.polygons = true;
    const Path path = world.find_path(level.start, level.goal, options);
    ASSERT_EQ(path.status, PathStatus::ok);

    const auto crosses = [&](const Bounds& box) {
      return std::any_of(path.polygons.begin(), path.polygons.end(), [&](PolygonId polygon) {
        Bounds bounds;
        for (const CornerId edge : world.mesh().polygons[polygon].corners) {
          bounds.add(world.mesh().start(edge));
        }
        return bounds.touches(box);
      });
    };
    EXPECT_TRUE(crosses({{7, 1, 4}, {14, 2, 7}})) << "the lower stairs";
    EXPECT_TRUE(crosses({{7, 4, 4}, {14, 5, 7}})) << "the upper stairs";
    EXPECT_TRUE(crosses({{25, 6, 8}, {26, 7, 10}})) << "the bridge";
    EXPECT_TRUE(crosses({{31, 9, 4}, {42, 11, 14}})) << "the spiral";
  }
}

TEST(Town, EveryRoomAndRoofCanBeReachedFromTheStreet) {
  for (const Config& config : both_agents()) {
    for (const std::uint64_t seed : {1, 2}) {
      const Town level = town(120, seed);
      const World world(bake_scene(level.scene, config, {.check = true}).meshes);
      ASSERT_GT(level.places.size(), 16 * 4);
      for (const Vec3 place : level.places) {
        EXPECT_EQ(to_string(world.find_path(level.street, place, exact_ends).status), "ok")
            << "seed " << seed << ", radius " << world.mesh().agent.radius << ", to " << place.x
            << "," << place.y << "," << place.z;
      }
    }
  }
}

TEST(Hills, BakeToAValidMeshThatCoversMostOfTheGround) {
  const auto mesh = bake_scene(hills(80, 1), {}, {.check = true}).meshes.mesh();
  EXPECT_GT(summarize(*mesh).island_areas.at(0), 0.7 * 80 * 80);
}

}  // namespace
}  // namespace navkiln::levels
