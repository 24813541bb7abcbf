#pragma once

#include <gtest/gtest.h>

#include <navkiln/navkiln.hpp>
#include <string>

#include "levels.hpp"
#include "support/baking.hpp"

namespace navkiln::test {

// One file, as a world that is streamed and as one that is whole.
struct StreamedPair {
  explicit StreamedPair(const MeshSet& meshes, std::size_t budget = 64 << 20,
                        const Config& config = {}, const std::string& agent = "default")
      : bytes(meshes.to_bytes()),
        stream(MeshSource::memory(bytes), budget),
        streamed(stream, config, agent),
        whole(MeshSet::load(MeshSource::memory(bytes)), config, agent) {}

  void apply(const std::vector<WorldEdit>& edits) {
    EXPECT_EQ(streamed.apply(edits).warnings, whole.apply(edits).warnings);
  }

  [[nodiscard]] std::vector<PathQuery> trips(std::size_t count, std::uint64_t seed) const {
    const std::vector<SurfacePoint> points = whole.random_points(2 * count, {.seed = seed});
    std::vector<PathQuery> queries;
    queries.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      queries.push_back({points[2 * i].position, points[2 * i + 1].position});
    }
    return queries;
  }

  // Gives the streamed path. Its cost also counts heights, which no planner does.
  Path expect_alike(const PathQuery& query, const PathOptions& options = {}) const {
    SCOPED_TRACE(testing::Message()
                 << "from " << query.from.x << "," << query.from.y << "," << query.from.z << " to "
                 << query.to.x << "," << query.to.y << "," << query.to.z);
    const Path expected = whole.find_path(query.from, query.to, options);
    Path path = streamed.find_path(query.from, query.to, options);
    EXPECT_EQ(path.status, expected.status);
    EXPECT_EQ(path.version, expected.version);
    EXPECT_EQ(path.warnings, expected.warnings);
    EXPECT_EQ(path.snapped, expected.snapped);
    EXPECT_EQ(streamed.reachable(query.from, query.to, {{}, options.costs, options.avoid}),
              expected.status == PathStatus::ok);
    if (!path || !expected) return path;
    const bool has_heights = path.length > path.ground_length + 1;
    if (!has_heights || path.ground_length > 1.02 * expected.ground_length) {
      EXPECT_LE(path.cost, 1.02 * expected.cost + 1e-9);
    }
    EXPECT_EQ(path.points.front(), expected.points.front());
    EXPECT_NEAR(distance(path.points.back(), query.to), distance(expected.points.back(), query.to),
                0.01);
    EXPECT_TRUE(whole.check_path(path, {.costs = options.costs, .avoid = options.avoid}));
    EXPECT_TRUE(streamed.check_path(path, {.costs = options.costs, .avoid = options.avoid}));
    return path;
  }

  std::string bytes;
  MeshStream stream;
  World streamed;
  World whole;
};

// 120 m wide, in tiles of 16 m.
inline const MeshSet& small_town() {
  static const MeshSet meshes =
      bake_scene(levels::town(120, 3).scene, config_with({"grid.tile=64"})).meshes;
  return meshes;
}

// 200 m wide, in tiles of 4 m. With `few_megabytes`, a path across it takes several legs.
inline const MeshSet& fine_fields() {
  static const MeshSet meshes =
      bake_scene(levels::countryside(200, 0, 0, 1), config_with({"grid.tile=16"})).meshes;
  return meshes;
}
constexpr std::size_t few_megabytes = 3 << 19;

}  // namespace navkiln::test
