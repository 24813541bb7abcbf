#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <navkiln/stages/filter.hpp>
#include <navkiln/stages/region_builder.hpp>

#include "audit.hpp"
#include "builder.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"

namespace navkiln::test {
namespace {

using levels::Builder;
using levels::Placement;

// Calls `check` with a level and its placement, upright and then in random poses.
template <class Check>
void in_poses(const Scene& scene, int count, Check check) {
  levels::Random random(seed_from(1));
  for (int pose = 0; pose < rounds(count); ++pose) {
    const Vec3 offset{random.between(0, 40), random.between(0, 1), random.between(0, 40)};
    const Placement place = pose == 0 ? Placement() : Placement{random.between(0, 360), offset};
    SCOPED_TRACE(testing::Message() << "pose " << pose);
    check(levels::placed(scene, place), place);
  }
}

// Whether a path leads from X = 3 to X = 17, at that height, along Z = 4.
void expect_crossing(bool expected, const Scene& scene, const Assignments& assignments = {},
                     double far_height = 0, int poses = 8) {
  in_poses(scene, poses, [&](const Scene& posed, const Placement& at) {
    const World world(checked_bake(posed, assignments).meshes);
    const Path path =
        world.find_path(at({3, 0, 4}), at({17, far_height, 4}), {.snap = Snap{0.1, 0.3}});
    EXPECT_EQ(to_string(path.status), std::string(expected ? "ok" : "unreachable"));
  });
}

void expect_true_space(const Scene& scene, Assignments assignments = {}) {
  assignments.emplace_back("islands.min_area=0");
  in_poses(scene, 4, [&](const Scene& posed, const Placement&) {
    const auto [surface, walls, missing] =
        judge::audit(posed, *checked_bake(posed, assignments).meshes.mesh());
    EXPECT_TRUE(surface.faults.empty()) << surface.text();
    EXPECT_TRUE(walls.faults.empty()) << walls.text();
    EXPECT_TRUE(missing.faults.empty()) << missing.text();
  });
}

// Two rooms with a gap between two jambs, which may be of no thickness.
Scene door(double width, double thickness) {
  Builder builder;
  builder.floor({0, 0, 20, 8});
  for (const auto& [near, far] : {std::pair(-1.0, 4 - width / 2), std::pair(4 + width / 2, 9.0)}) {
    if (thickness == 0) {
      builder.face({{10, 0, near}, {10, 0, far}, {10, 3, far}, {10, 3, near}});
    } else {
      builder.slab(levels::Rectangle{10, near, 10 + thickness, far}.at(3), 3);
    }
  }
  return builder.finish();
}

// A strip from Z = 0 to 8, with those heights at those values of X.
Scene profile(const std::vector<std::pair<double, double>>& points) {
  Builder builder;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const auto [x0, y0] = points[i - 1];
    const auto [x1, y1] = points[i];
    builder.face({{x0, y0, 0}, {x0, y0, 8}, {x1, y1, 8}, {x1, y1, 0}});
  }
  return builder.finish();
}

TEST(ExactWalls, OpenEveryDoorThatIsATenthWiderThanTheAgent) {
  for (const double thickness : {0.0, 0.1, 2.0}) {
    expect_crossing(true, door(1.1, thickness), {}, 0, 60);
    expect_crossing(false, door(0.97, thickness), {}, 0, 20);
  }
}

TEST(ExactWalls, HoldForAgentsOfOtherSizesAndForFinerCells) {
  expect_crossing(true, door(0.44, 0.1), {"agent.radius=0.2"});
  expect_crossing(true, door(3.3, 0.1), {"agent.radius=1.5", "grid.cell=0.25"});
  expect_crossing(false, door(2.9, 0.1), {"agent.radius=1.5", "grid.cell=0.25"});
  expect_true_space(door(1.3, 0.3), {"grid.cell=0.1"});
}

TEST(ExactWalls, KeepTheirClearanceWhereCellsAreCoarse) {
  for (const char* cell : {"grid.cell=0.4", "grid.cell=0.9"}) {
    in_poses(door(4, 0.3), 4, [&](const Scene& posed, const Placement&) {
      const judge::Audit audit = judge::audit(posed, *checked_bake(posed, {cell}).meshes.mesh());
      EXPECT_TRUE(audit.walls.faults.empty()) << cell << ": " << audit.walls.text();
    });
  }
}

TEST(ExactWalls, GiveARoomFourCornersAtTheRadiusAndItsTrueHeight) {
  Builder builder;
  builder.floor({1.125, 1.0625, 11.125, 9.0625}, 0.03125);
  const auto mesh = checked_bake(builder.finish()).meshes.mesh();
  EXPECT_EQ(mesh->vertices.size(), 4);
  EXPECT_NEAR(summarize(*mesh).area, 9 * 7, 0.01);
  for (const Vec3& vertex : mesh->vertices) EXPECT_NEAR(vertex.y, 0.031, 0.001);
}

TEST(ExactWalls, TakeASteepFaceAsOneStepHoweverItIsCut) {
  std::vector<std::pair<double, double>> bank{{0, 0}};
  for (int i = 0; i <= 8; ++i) bank.emplace_back(10 + 0.08 * i, 0.1 * i);
  bank.emplace_back(20, 0.8);
  expect_crossing(false, profile(bank), {}, 0.8);
}

TEST(ExactWalls, KeepTheRadiusFromTheFaceOfAPlinthUnderItsChamfer) {
  for (const auto& [upright, top] : {std::pair(0.5, 0.6), {0.45, 0.75}, {0.3, 0.6}}) {
    SCOPED_TRACE(top);
    const double back = (top - upright) / 2;
    expect_true_space(profile({{0, 0}, {10, 0}, {10, upright}, {10 + back, top}, {20, top}}));
  }
}

TEST(ExactWalls, ClimbSteepStairsWithChamferedNoses) {
  std::vector<std::pair<double, double>> stairs{{0, 0}};
  for (int step = 0; step < 8; ++step) {
    const double x = 9 + 0.22 * step;
    const double y = 0.3 * step;
    stairs.insert(stairs.end(), {{x, y}, {x, y + 0.24}, {x + 0.03, y + 0.3}});
  }
  stairs.emplace_back(20, 2.4);
  expect_crossing(true, profile(stairs), {}, 2.4);
}

TEST(ExactWalls, CountASteepFaceWholeWhateverLiesAtItsFoot) {
  for (const double run : {0.16, 0.42}) {
    SCOPED_TRACE(run);
    expect_crossing(false, profile({{0, 0}, {9, 0}, {10, 0.8}, {10 + run, 1.33}, {20, 1.33}}), {},
                    1.33);
    expect_crossing(true, profile({{0, 0}, {9, 0}, {10, 0.8}, {10 + run, 1.15}, {20, 1.15}}), {},
                    1.15);
  }
  expect_crossing(false, profile({{0, 0}, {10, 0}, {10.42, -0.53}, {10.42, -0.38}, {20, -0.38}}),
                  {}, -0.38);
}

TEST(ExactWalls, MeasureAKerbToTheCrestOfItsLip) {
  expect_true_space(profile({{0, 0}, {10, 0}, {10, 0.47}, {10.06, 0.36}, {20, 0.36}}));
  expect_crossing(false, profile({{0, 0}, {10, 0}, {10, 0.62}, {10.19, 0.28}, {20, 0.28}}), {},
                  0.28);
  expect_crossing(true, profile({{0, 0}, {10, 0}, {10, 0.37}, {10.06, 0.26}, {20, 0.26}}), {},
                  0.26);
}

TEST(ExactWalls, KeepTheRadiusFromBothSidesOfALopsidedDitch) {
  expect_true_space(profile({{0, 0}, {10, 0}, {10.16, -0.53}, {10.45, 0}, {20, 0}}));
}

TEST(ExactWalls, TakeNoSkirtingBoardForAStair) {
  const auto with_ledge = [](double width) {
    return profile({{0, 0}, {10, 0}, {10, 0.35}, {10 + width, 0.35}, {10 + width, 0.7}, {20, 0.7}});
  };
  expect_crossing(false, with_ledge(0.03), {}, 0.7);
  expect_crossing(true, with_ledge(0.3), {}, 0.7);
}

TEST(ExactWalls, JudgeAFenceOfNoThicknessByItsTrueHeight) {
  const auto fence = [](double height) {
    return profile({{0, 0}, {10, 0}, {10, height}, {10, 0}, {20, 0}});
  };
  expect_crossing(true, fence(0.38));
  expect_crossing(false, fence(0.43));
  expect_crossing(false, fence(0.7));
}

TEST(ExactWalls, CrossAGutterButNoDitch) {
  const auto dip = [](double depth, double width) {
    return profile({{0, 0}, {10, 0}, {10 + width / 2, -depth}, {10 + width, 0}, {20, 0}});
  };
  expect_crossing(true, dip(0.3, 0.45));
  expect_crossing(false, dip(0.7, 0.9));
}

TEST(ExactWalls, LeaveNoFloorOnASteepRoofOrItsRidge) {
  expect_true_space(profile({{0, 0}, {6, 0}, {9, 3.5}, {12, 0}, {20, 0}}));
}

TEST(ExactWalls, StopAtTheFootOfASlopeThatIsTooSteepButGentle) {
  expect_true_space(profile({{0, 0}, {6, 0}, {12, 2.8}, {20, 2.8}}), {"agent.slope=20"});
}

// In this pose the foot of the slope cuts less than a thousandth off a cell's corner.
TEST(ExactWalls, DoNotStandOnACliffInACellThatOnlyASliverOfTreadReaches) {
  const Scene scene = levels::placed(profile({{0, 0}, {6, 0}, {12, 2.8}, {20, 2.8}}),
                                     {7.491848, {39.105746, 0.453637, 1.392798}});
  EXPECT_EQ(summary_of(scene, {"agent.slope=20", "islands.min_area=0"}).island_areas.size(), 2);
}

TEST(ExactWalls, RunStraightAlongACliffThatRisesFromARamp) {
  Builder builder;
  builder.face({{0, 0, 0}, {0, 4, 12}, {10, 4, 12}, {10, 0, 0}});
  builder.face({{10, 0, 0}, {10, 4, 12}, {13, 9, 12}, {13, 5, 0}});
  in_poses(builder.finish(), 4, [](const Scene& posed, const Placement&) {
    EXPECT_LE(checked_bake(posed, {"grid.tile=0"}).meshes.mesh()->vertices.size(), 8);
  });
}

TEST(ExactWalls, KeepTheRadiusFromAHoleAndNoMore) {
  Builder builder;
  builder.floor({0, 0, 20, 8});
  Scene scene = builder.finish();
  scene.volumes = {{.outline = levels::box_top({6, 0, 4}, {2, 0, 1}, 25), .bottom = 0, .top = 1},
                   {.outline = {{14, 0, 4}}, .radius = 0.8, .bottom = 0, .top = 1}};
  const judge::Audit audit =
      judge::audit(scene, *checked_bake(scene).meshes.mesh(), {.spacing = 0.2});
  EXPECT_TRUE(audit.walls.faults.empty()) << audit.walls.text();
  EXPECT_TRUE(audit.missing.faults.empty()) << audit.missing.text();
  EXPECT_EQ(summary_of(scene, {"markers.use=[]"}).area, 19 * 7);
}

// It knows nothing of exact walls.
class FloodsTheWest final : public Filter {
 public:
  static PluginInfo describe() { return {.name = "floods"}; }

  void filter(const FilterRequest& request, SpanAreas& areas, Context& /*context*/) const override {
    const Tile& tile = request.tile;
    for (int z = 0; z < tile.depth; ++z) {
      for (int x = 0; x < tile.width && tile.to_world({x + 0.5, 0, 0}).x < 5; ++x) {
        for (const SpanId span : request.field.column(tile.column(x, z)))
          areas[span] = Area::blocked;
      }
    }
  }
};

TEST(ExactWalls, KeepTheRadiusFromWhatAFilterRemoves) {
  Builder builder;
  builder.floor({0, 0, 20, 8});
  const Config config = Config().add_plugin<FloodsTheWest>().set("filters.use=floods");
  const MeshSummary mesh =
      summarize(*bake_scene(builder.finish(), config, {.check = true}).meshes.mesh());
  EXPECT_EQ(mesh.bounds.low.x, 5.5);
  EXPECT_EQ(mesh.area, 14 * 7);
}

// For a flat floor: squares of 8 cells, each row of which lies further aside than the last.
class Bricks final : public RegionBuilder {
 public:
  static PluginInfo describe() {
    return {.name = "bricks", .parameters = {{.name = "shift", .default_value = std::int64_t{0}}}};
  }

  explicit Bricks(const Parameters& parameters) : shift_(parameters.integer("shift")) {}

  Regions build(const RegionsRequest& request, Context& context) const override {
    const OpenField& field = request.field;
    Regions regions(field, context.scratch());
    std::map<std::pair<std::int64_t, int>, RegionId> bricks;
    for (const FloorId floor : field.floors()) {
      const auto [x, z] = field.cell[floor];
      if (!field.walkable(floor) || !request.tile.in_core(x, z)) continue;
      RegionId& region = bricks[{(x + z / 8 * shift_) / 8, z / 8}];
      if (!region.valid()) region = regions.area.add(field.area[floor]);
      regions.of_floor[floor] = region;
    }
    return regions;
  }

 private:
  std::int64_t shift_;
};

// A border that slides along a wall would pass over the next corner, here at its sweep's centroid.
TEST(ExactWalls, SlideNoBorderOverTheCornerOfARegion) {
  Builder builder;
  builder.floor({0, 0, 20, 20});
  for (int shift = 0; shift < 8; ++shift) {
    const Config config = Config()
                              .add_plugin<Bricks>()
                              .set("regions.use=bricks")
                              .set(fmt::format("regions.bricks.shift={}", shift));
    const BakeResult baked = bake_scene(Builder(builder).finish(), config, {.check = true});
    EXPECT_EQ(summarize(*baked.meshes.mesh()).area, 19 * 19) << shift;
  }
}

// A corridor of one cell, which turns twice, between two rooms.
GridMap two_rooms_on_a_map() {
  GridMap map{.columns = 11, .rows = 4};
  for (const char cell : std::string_view("......##..."
                                          "...##.##..."
                                          "...##......"
                                          "...#####...")) {
    map.free.push_back(cell == '.' ? 1 : 0);
  }
  return map;
}

double distance_to_blocked(const GridMap& map, Vec3 point) {
  double least = infinity;
  for (int row = -1; row <= map.rows; ++row) {
    for (int column = -1; column <= map.columns; ++column) {
      if (map.is_free(column, row)) continue;
      least =
          std::min(least, ground_distance(point, {std::clamp<double>(point.x, column, column + 1),
                                                  0, std::clamp<double>(point.z, row, row + 1)}));
    }
  }
  return least;
}

TEST(ExactWalls, OnAMapKeepTheRadiusThatIsGivenAndDoorsOfOneCell) {
  const GridMap map = two_rooms_on_a_map();
  for (const double radius : {0.1, 0.25, 0.4, 0.45, 0.5}) {
    SCOPED_TRACE(radius);
    const World world(checked_bake({.map = map}, {fmt::format("agent.radius={}", radius)}).meshes);
    EXPECT_TRUE(world.find_path({1.5, 0, 2}, {9.5, 0, 2}));
    const NavMesh& mesh = world.mesh();
    for (const CornerId edge : mesh.corners.ids()) {
      for (int part = 0; part < 16 && !mesh.corners[edge].twin.valid(); ++part) {
        const double distance =
            distance_to_blocked(map, lerp(mesh.start(edge), mesh.end(edge), part / 16.0));
        EXPECT_GE(distance, 0.98 * radius);
        EXPECT_LE(distance, (radius < 0.25 ? 1.42 : 1.2) * radius);
      }
    }
  }
}

TEST(ExactWalls, LeaveAMapItsFreeCellsIfNoRadiusIsGiven) {
  const GridMap map = two_rooms_on_a_map();
  EXPECT_EQ(summary_of({.map = map}).area, std::ranges::count(map.free, 1));
}

}  // namespace
}  // namespace navkiln::test
