#include <gtest/gtest.h>

#include <navkiln/kit/face_cutter.hpp>
#include <navkiln/kit/geometry.hpp>

#include "random.hpp"
#include "support/seed.hpp"

namespace navkiln::kit {
namespace {

using Ring = std::vector<Vec3>;

const Ring square{{0, 0, 0}, {0, 0, 2}, {2, 0, 2}, {2, 0, 0}};

TEST(Geometry, BordersBelongToTheirShapes) {
  for (const Vec3 point : {Vec3{0, 0, 0}, {0, 0, 1}, {1, 0, 2}, {2, 0, 2}}) {
    EXPECT_TRUE(encloses(square, point));
    EXPECT_TRUE(in_triangle(point, square[0], square[1], square[2]));
    EXPECT_EQ(depth_inside(square, point), 0);
  }
  EXPECT_FALSE(encloses(square, Vec3{2.001, 0, 1}));
  EXPECT_EQ(depth_inside(square, Vec3{3, 0, 1}), -1);
  EXPECT_EQ(ground_distance_to_border(square, Vec3{5, 9, 6}), 5);
}

TEST(Geometry, SegmentsThatTouchOrOverlapDoNotCross) {
  const Vec3 a{0, 0, 0};
  const Vec3 b{4, 0, 0};
  EXPECT_TRUE(segments_cross(a, b, {1, 0, -1}, {1, 0, 0.1}));
  EXPECT_FALSE(segments_cross(a, b, {1, 0, -1}, {1, 0, 0.1}, 0.2));
  for (const Vec3 end : {Vec3{1, 0, 1}, {9, 0, 0}, a}) {
    EXPECT_FALSE(segments_cross(a, b, {1, 0, 0}, end));
    EXPECT_TRUE(segments_within(a, b, {1, 0, 0}, end, 0));
  }
  EXPECT_FALSE(segments_within(a, b, {5, 0, 0}, {9, 0, 0}, 0.9));
}

TEST(Geometry, ClippingKeepsWhatIsOnTheLineAndRepeatsNoCorner) {
  Ring ring = square;
  Ring spare;
  clip(ring, spare, [](Vec3 point) { return point.x - point.z; });
  EXPECT_EQ(ring, (Ring{square[0], square[1], square[2]}));
  clip_to_slab(ring, spare, &Vec3::z, 0.1, 0.7);
  EXPECT_NEAR(signed_area(ring), 0.24, 1e-15);
  for (const Vec3& corner : ring) EXPECT_TRUE(corner.z == 0.1 || corner.z == 0.7);
}

TEST(Geometry, InsertedPointsLeaveATriangulationDelaunayAndWhole) {
  levels::Random random(test::seed_from(1));
  ConvexDelaunay triangles(std::pmr::get_default_resource());
  Ring points{{0, 0, 0}, {0, 0, 16}, {16, 0, 16}, {16, 0, 0}};
  triangles.reset(points);
  // Whole coordinates give many points on edges and on common circles.
  while (points.size() < 80) {
    const Vec3 point{1.0 + random.below(15), 0, 1.0 + random.below(15)};
    if (std::ranges::count(points, point) > 0) continue;
    std::uint32_t holder = 0;
    while (!encloses(triangles.corners(holder), point)) ++holder;
    triangles.insert(points.emplace_back(point), holder);
  }
  double area = 0;
  for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
    const std::array<Vec3, 3> corners = triangles.corners(triangle);
    EXPECT_GT(signed_area(corners), 0);
    area += signed_area(corners);
    for (const Vec3& point : points)
      EXPECT_FALSE(in_circle(point, corners[0], corners[1], corners[2]));
  }
  EXPECT_EQ(area, 256);
}

// The area of the face's triangles, and the sum of their normals.
std::pair<double, Vec3> cut(const Ring& face) {
  Scene scene;
  std::vector<VertexId> corners;
  for (const Vec3& corner : face) corners.push_back(scene.vertices.add(corner));
  FaceCutter(scene).add(corners, {});
  double area = 0;
  Vec3 sum;
  for (const auto& [ids, part] : scene.triangles) {
    const Vec3 a = scene.vertices[ids[0]];
    const Vec3 normal = cross(scene.vertices[ids[1]] - a, scene.vertices[ids[2]] - a) * 0.5;
    area += length(normal);
    sum = sum + normal;
  }
  return {area, sum};
}

TEST(FaceCutter, CoversAConcaveFaceWithSpikesInEveryPlaneFromEveryCorner) {
  Ring face{{0, 0, 0}, {0, 0, 3}, {0, 0, 5}, {0, 0, 3}, {1, 0, 3},
            {1, 0, 1}, {1, 0, 1}, {3, 0, 1}, {3, 0, 0}};
  Vec3 normal{0, 5, 0};
  const auto turned = [](Vec3 v) { return Vec3{v.y, v.z, v.x}; };
  for (int plane = 0; plane < 6; ++plane) {
    for (std::size_t start = 0; start < face.size(); ++start) {
      std::ranges::rotate(face, face.begin() + 1);
      EXPECT_EQ(cut(face), std::pair(5.0, normal)) << plane << " " << start;
    }
    std::ranges::transform(face, face.begin(), turned);
    std::ranges::reverse(face);
    normal = turned(normal) * -1;
  }
}

TEST(FaceCutter, CoversNothingBetweenTheLobesOfAFaceThatTouchesItself) {
  Ring face{{10, 0, 30}, {20, 0, 20}, {10, 0, 0}, {10, 0, 30}, {0, 0, 30}, {10, 0, 40}};
  for (std::size_t start = 0; start < face.size(); ++start) {
    std::ranges::rotate(face, face.begin() + 1);
    EXPECT_EQ(cut(face).first, 200) << start;
  }
}

TEST(FaceCutter, KeepsTheNetAreaOfAFaceThatCrossesItself) {
  levels::Random random(test::seed_from(1));
  for (std::size_t size = 4; size < 60; ++size) {
    Ring face(size);
    for (Vec3& corner : face) corner = {1.0 * random.below(9), 0, 1.0 * random.below(9)};
    EXPECT_EQ(cut(face).second.y, signed_area(face)) << size;
  }
}

}  // namespace
}  // namespace navkiln::kit
