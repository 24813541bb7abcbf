#include <fmt/core.h>

#include <map>

#include "edit/editing.hpp"
#include "levels.hpp"
#include "random.hpp"
#include "step_over.hpp"
#include "support/baking.hpp"
#include "support/cell_floor.hpp"
#include "support/files.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"

namespace navkiln::test {
namespace {

// How far a point is from a volume's outline, seen from above. Negative inside.
double distance_to(const Volume& volume, Vec3 point) {
  double least = infinity;
  bool inside = false;
  Vec3 from = volume.outline.back();
  for (const Vec3& to : volume.outline) {
    least = std::min(least, ground_distance(point, nearest_on_segment(point, from, to)));
    if ((from.x <= point.x) != (to.x <= point.x)) {
      inside ^= (turn(from, to, point) > 0) == (from.x < to.x);
    }
    from = to;
  }
  return (inside ? -least : least) - volume.radius;
}

// Adds, moves and removes shapes and links, many of them exactly on what is there already.
class RandomEdits {
 public:
  RandomEdits(Edited world, std::uint64_t seed)
      : world_(std::move(world)),
        mesh_(*world_.version->mesh().original),
        random_(test::seed_from(seed)) {}

  // So many small shapes that polygons are divided into sectors, and united again.
  RandomEdits& crowded(std::size_t names, double scale) {
    names_ = names;
    scale_ = scale;
    return *this;
  }

  void run(int count) {
    const std::string first_hash = world_.summary().hash;
    for (int step = 0; step < rounds(count) && !testing::Test::HasFailure(); ++step) {
      SCOPED_TRACE(step);
      std::vector<Edit> edits{any_edit()};
      while (random_.chance(0.1)) edits.push_back(any_edit());
      if (scale_ < 1 && step % 20 == 0) add_surge(edits);
      world_.apply(edits);
      const FlatCopy flat = world_.version->flatten();
      ASSERT_THAT(validate(flat.mesh), testing::IsEmpty());
      check_islands(flat);
      check_pieces(flat);
      check_passages();
      for (int i = 0; i < 4; ++i) check_ground(step % 2 == 0 ? any_place() : near(focus_, 3));
      check_path();
      if (step % 25 == 0) check_history_is_forgotten(flat);
    }
    while (!in_force_.empty()) world_.apply({removal_of(in_force_.begin()->first)});
    EXPECT_EQ(world_.summary().hash, first_hash);
    EXPECT_EQ(world_.version->mesh().polygons.size(), mesh_.polygons.size());
    EXPECT_EQ(world_.version->mesh().corners.size(), mesh_.corners.size());
    EXPECT_EQ(world_.version->mesh().vertices.size(), mesh_.vertices.size());
  }

 private:
  Vec3 near(Vec3 point, double reach) {
    return point + Vec3{random_.between(-reach, reach), 0, random_.between(-reach, reach)};
  }

  // A vertex, a point on an edge or any point, of the original or of the edited mesh.
  Vec3 any_place() {
    const MeshView& mesh =
        (random_.chance(0.5) ? world_.version : world_.editor.original())->mesh();
    const PolygonId polygon(random_.below(mesh.polygons.size()));
    if (mesh.is_gap(polygon)) return any_place();
    const IdRange<CornerId> ring = mesh.polygons[polygon].corners;
    const CornerId edge = ring.first + random_.below(ring.size());
    const std::array places{mesh.start(edge), lerp(mesh.start(edge), mesh.end(edge), 0.5),
                            lerp(mesh.start(edge), mesh.centre(polygon), random_.between(0, 1))};
    along_ = mesh.end(edge) - mesh.start(edge);
    return places[random_.below(places.size())];
  }

  Volume any_volume(const std::string& name) {
    if (const Vec3 elsewhere = any_place(); random_.chance(0.6) || in_force_.empty())
      focus_ = elsewhere;
    const double angle = random_.between(0, 7);
    const std::array ways{Vec3{1, 0, 0}, Vec3{std::cos(angle), 0, std::sin(angle)},
                          Vec3{along_.x, 0, along_.z} * (1 / ground_distance({}, along_))};
    const Vec3 ahead = ways[random_.below(ways.size())];
    const Vec3 left{ahead.z, 0, -ahead.x};
    const std::array hairs{0.0, 0.0, 0.0, 0.0, 1e-12, -1e-9, 1e-8, -1e-7, 3e-6, -1e-5, 1e-4};
    // So that the outline, or what it is grown to, passes through the place.
    const double inset =
        (random_.chance(0.5) ? mesh_.agent.radius : 0) + hairs[random_.below(hairs.size())];
    const double size =
        (random_.chance(0.7) ? 0.5 * (1 + random_.below(4)) : random_.between(0.01, 4)) *
        (scale_ < 1 && random_.chance(0.97) ? scale_ : 1);

    const std::array<std::vector<Vec3>, 5> outlines{{
        {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}},
        {{-3, 0, 0}, {3, 0, 0}, {3, 0, 0.05}, {-3, 0, 0.05}},
        {{0, 0, 0}, {2, 0, 0}, {2, 0, 2}, {1.5, 0, 2}, {1.5, 0, 0.5}, {0.5, 0, 0.5}, {0, 0, 2}},
        {{0, 0, 0}, {3, 0, 0.1}, {3, 0, 0.3}},
        {{0, 0, 0.5}},
    }};
    Volume volume{.name = name, .bottom = focus_.y + random_.between(-1.5, 0.5)};
    volume.top = volume.bottom + random_.between(0.5, 4);
    for (const Vec3& point : outlines[random_.below(outlines.size())]) {
      volume.outline.push_back(focus_ + ahead * (point.x * size) + left * (point.z * size + inset));
    }
    if (volume.outline.size() == 1) volume.radius = size / 2;
    if (random_.chance(0.3)) volume.area = std::array{"mud", "ice", "ground"}[random_.below(3)];
    return volume;
  }

  Edit removal_of(std::string name) {
    in_force_.erase(name);
    return Removal{std::move(name)};
  }

  Edit any_edit() {
    const std::string name = fmt::format("edit {}", random_.below(names_));
    if (in_force_.contains(name) && random_.chance(0.5)) return removal_of(name);
    if (!random_.chance(0.15)) return in_force_[name] = any_volume(name);
    return in_force_[name] = Link{name, any_place(), any_place(), random_.chance(0.5), "rope"};
  }

  void add_surge(std::vector<Edit>& edits) {
    const bool ebbs = in_force_.size() > names_ / 3 && random_.chance(0.5);
    for (std::size_t i = random_.below(names_); i > 0 && !(ebbs && in_force_.empty()); --i) {
      edits.push_back(ebbs ? removal_of(in_force_.begin()->first) : any_edit());
    }
  }

  void check_islands(const FlatCopy& flat) const {
    std::map<IslandId, IslandId> true_of;
    for (const PolygonId polygon : flat.mesh.polygons.ids()) {
      const IslandId island = world_.version->island(flat.to_version[polygon]);
      const IslandId truth = flat.mesh.polygons[polygon].island;
      ASSERT_LT(island.value, world_.version->island_limit());
      ASSERT_EQ(true_of.try_emplace(island, truth).first->second, truth);
    }
    ASSERT_EQ(true_of.size(), flat.mesh.island_count);
  }

  void check_pieces(const FlatCopy& flat) const {
    const MeshVersion& version = *world_.version;
    std::size_t listed = 0;
    for (const PolygonId original : mesh_.polygons.ids()) {
      for (const PolygonId piece : version.pieces(original)) {
        ASSERT_FALSE(version.mesh().is_gap(piece));
        ASSERT_EQ(version.origin(piece), original);
        ++listed;
      }
    }
    ASSERT_EQ(listed, flat.mesh.polygons.size());
    for (const PolygonId id : version.mesh().polygons.ids()) listed -= !version.mesh().is_gap(id);
    ASSERT_EQ(listed, 0U);
  }

  void check_passages() const {
    const MeshView& mesh = world_.version->mesh();
    std::size_t listed = 0;
    for (const PolygonId polygon : mesh.passages_from.ids()) {
      for (const PassageId id : mesh.passages_from[polygon]) {
        const Passage& passage = mesh.passages[id];
        ASSERT_EQ(passage.from.polygon, polygon);
        for (const MeshPoint& end : {passage.from, passage.to}) {
          ASSERT_FALSE(mesh.is_gap(end.polygon));
          ASSERT_TRUE(world_.version->covers(end.polygon, end.position));
        }
        ASSERT_EQ(*passage.link, std::get<Link>(in_force_.at(passage.link->name)));
        ++listed;
      }
    }
    for (const PassageId id : mesh.passages.ids()) listed -= mesh.passages[id].link != nullptr;
    ASSERT_EQ(listed, 0U);
  }

  // How far a floor is from the nearest obstacle that reaches it, given that much more height.
  [[nodiscard]] double clearance(Vec3 floor, double margin) const {
    double least = infinity;
    for (const auto& [name, edit] : in_force_) {
      const auto* volume = std::get_if<Volume>(&edit);
      if (volume == nullptr || !volume->area.empty()) continue;
      const double gap = distance_to(*volume, floor);
      // Further down a slope, what is a step where it stands may be higher than the climb.
      const double fall =
          margin < 0 && gap > 0 && !is_level_ ? carving::fall_within_radius(mesh_.agent) : 0;
      if (volume->bottom - margin < floor.y + mesh_.agent.height &&
          volume->top + margin > floor.y + mesh_.agent.climb + fall) {
        least = std::min(least, gap);
      }
    }
    return least;
  }

  // Ground is gone where an obstacle blocks the agent, and is still there a little farther off.
  void check_ground(Vec3 place) const {
    const auto floor = world_.editor.original()->nearest(place, {0, 1}, nullptr);
    if (!floor) return;
    const bool is_there = world_.version->nearest(floor->position, {0, 1e-3}, nullptr).has_value();
    if (clearance(floor->position, -0.25) < mesh_.agent.radius - 1e-6) {
      EXPECT_FALSE(is_there);
    } else if (clearance(floor->position, 1) > 1.1 * mesh_.agent.radius + 0.02) {
      EXPECT_TRUE(is_there);
    }
  }

  // Every path is made of straight walks such as this one.
  void check_path() {
    const MeshVersion& version = *world_.version;
    const auto from = version.nearest(near(focus_, 3), {3, 1}, nullptr);
    const auto to = version.nearest(near(focus_, 3), {3, 1}, nullptr);
    const AreaCosts costs{std::vector<double>(version.mesh().area_names.size(), 1)};
    Corridor crossed;
    if (!from || !to) return;
    EXPECT_GE(clearance(from->position, -0.01), mesh_.agent.radius - 1e-6);
    if (!version.walk_straight(*from, *to, costs, &crossed)) return;
    std::vector<PolygonId> polygons{from->polygon};
    for (const CornerId edge : crossed) polygons.push_back(version.mesh().corners[edge].neighbour);
    for (int i = 0; i <= 8; ++i) {
      Vec3 point = lerp(from->position, to->position, i / 8.0);
      const auto under = std::find_if(polygons.begin(), polygons.end(), [&](PolygonId polygon) {
        return version.covers(polygon, point);
      });
      if (under == polygons.end()) continue;
      point.y = version.height(*under, point);
      EXPECT_GE(clearance(point, -0.01), mesh_.agent.radius - 1e-6);
    }
  }

  void check_history_is_forgotten(const FlatCopy& flat) const {
    const std::vector<Edit> edits = world_.version->edits();
    EXPECT_EQ(edits.size(), in_force_.size());
    const auto at_once = world_.editor.apply(*world_.editor.original(), edits);
    EXPECT_EQ(summarize(at_once->flatten().mesh).hash, summarize(flat.mesh).hash);
  }

  Edited world_;
  const NavMesh& mesh_;
  const bool is_level_ = summarize(mesh_).bounds.size().y == 0;
  levels::Random random_;
  std::map<std::string, Edit> in_force_;
  std::size_t names_ = 12;
  double scale_ = 1;  // of nearly all shapes
  Vec3 focus_;        // of the newest volume
  Vec3 along_;        // the edge that the newest place was taken from
};

NavMesh with_radius(NavMesh mesh, double radius) {
  mesh.agent.radius = radius;
  return mesh;
}

NavMesh maze(CellFloor::Shapes shapes, double angle, Vec3 origin) {
  return CellFloor{{"........", ".##.m#..", "...#.#..", ".#..#...", ".#rr..#.", "....#..."},
                   shapes,
                   angle,
                   origin}
      .mesh();
}

// Triangles up to 40,000 times as long as they are wide.
NavMesh needles() {
  std::vector<PolygonSketch> fan;
  double z = 0;
  for (const double width : {2.0, 0.001, 0.05, 3.0, 0.01, 0.01, 1.0, 0.002, 4.0}) {
    fan.push_back({{{0, 0, 0.3}, {40, 2, z + width}, {40, 2, z}}});
    z += width;
  }
  return mesh_of(fan);
}

TEST(RandomEdits, KeepASquareGridValid) { RandomEdits(Edited(squares(4, 4, 3)), 1).run(600); }

TEST(RandomEdits, KeepOneLargePolygonValid) { RandomEdits(Edited(squares(1, 1, 14)), 2).run(400); }

TEST(RandomEdits, KeepAMazeValidForAnAgentOfNoRadius) {
  RandomEdits(Edited(with_radius(maze(CellFloor::Shapes::triangles, 0, {}), 0)), 3).run(600);
}

TEST(RandomEdits, KeepATurnedMazeFarFromTheOriginValid) {
  RandomEdits(Edited(with_radius(maze(CellFloor::Shapes::strips, 0.7, {3e6, 900, -5e6}), 0.1)), 4)
      .run(500);
}

TEST(RandomEdits, KeepLongThinTrianglesValid) {
  RandomEdits(Edited(with_radius(needles(), 0.25)), 5).run(400);
}

TEST(RandomEdits, KeepABakedLevelWithStoreysValid) {
  RandomEdits(Edited(*checked_bake(levels::sample().scene).meshes.mesh()), 6).run(200);
}

TEST(RandomEdits, KeepRoughGroundValid) {
  RandomEdits(Edited(*checked_bake(levels::hills(24, 1)).meshes.mesh()), 7).run(200);
}

TEST(RandomEdits, KeepOneCrowdedPolygonValid) {
  RandomEdits(Edited(with_radius(squares(1, 1, 16), 0.125)), 11).crowded(300, 0.125).run(120);
}

TEST(RandomEdits, KeepCrowdedNeighboursValidFarFromTheOrigin) {
  const CellFloor floor{{"..", ".m"}, CellFloor::Shapes::triangles, 0.7, {3e6, 900, -5e6}};
  RandomEdits(Edited(with_radius(floor.mesh(), 0.01)), 12).crowded(800, 0.02).run(80);
}

TEST(RandomEdits, KeepCrowdedThinTrianglesValid) {
  RandomEdits(Edited(with_radius(needles(), 0.05)), 13).crowded(400, 0.125).run(80);
}

TEST(RandomEdits, KeepPublicMeshesValid) {
  const std::filesystem::path data = public_data_dir();
  if (!std::filesystem::exists(data / "unity")) GTEST_SKIP() << "the public data is not here";
  for (const char* file : {"unity/jzyong_1000.json", "unity/needle_Navmesh.obj",
                           "detour/dungeon_all_tiles_navmesh.bin", "meshes/arena-merged.mesh",
                           "meshes/bad-collinear.mesh"}) {
    SCOPED_TRACE(file);
    RandomEdits(Edited(*import_file(data / file).meshes.mesh()), 9).run(100);
  }
  for (const char* file : {"levels/dungeon.obj", "levels/nav_test.obj", "levels/undulating.obj"}) {
    SCOPED_TRACE(file);
    RandomEdits(Edited(*bake({data / file}, Config().load("recast-demo")).meshes.mesh()), 10)
        .run(50);
  }
}

TEST(RandomEdits, StayValidWithEveryPartitionAndMerge) {
  for (const auto& [partition, merge] :
       {std::pair("ratio-split", "none"), std::pair("cgal", "largest-area"),
        std::pair("ear-clipping", "none")}) {
    SCOPED_TRACE(partition);
    const NavMesh mesh = with_radius(maze(CellFloor::Shapes::strips, 0.3, {}), 0.1);
    RandomEdits(Edited(mesh, partition, merge), 8).run(150);
  }
}

}  // namespace
}  // namespace navkiln::test
