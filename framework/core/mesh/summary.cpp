#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <navkiln/mesh_set.hpp>

#include "mesh_builder.hpp"

namespace navkiln {
namespace {

// Takes values one by one, so that no padding gets in. Each block's hash seeds the next.
class ContentHash {
 public:
  void integer(std::uint64_t value) {
    block_[used_++] = value;
    if (used_ < block_.size()) return;
    seed_ = result();
    used_ = 0;
  }
  // Adding zero turns -0 into 0.
  void number(double value) { integer(std::bit_cast<std::uint64_t>(value + 0.0)); }
  void point(Vec3 value) {
    for (const double coordinate : {value.x, value.y, value.z}) number(coordinate);
  }
  void text(const std::string& value) { integer(XXH3_64bits(value.data(), value.size())); }

  [[nodiscard]] std::uint64_t result() const {
    return XXH3_64bits_withSeed(block_.data(), used_ * sizeof(std::uint64_t), seed_);
  }

 private:
  std::array<std::uint64_t, 512> block_{};
  std::size_t used_ = 0;
  std::uint64_t seed_ = 0;
};

// Points count by position and area types by name, so it does not matter how they are numbered.
std::string hash_of(const NavMesh& mesh) {
  ContentHash hash;
  hash.integer(mesh.polygons.size());
  for (const PolygonId polygon : mesh.polygons.ids()) {
    hash.text(mesh.area_name(polygon));
    for (const std::string& tag : mesh.tags(polygon)) hash.text(tag);
    hash.integer(mesh.polygons[polygon].corners.size());
    for (const Corner& corner : mesh.corners[mesh.polygons[polygon].corners]) {
      hash.point(mesh.vertices[corner.vertex]);
      hash.integer(corner.neighbour.value);
    }
  }
  for (const IdRange<TriangleId> triangles : mesh.surface.of_polygon) {
    hash.integer(triangles.size());
    for (const TriangleId triangle : triangles) {
      for (const Vec3& point : mesh.surface.corners(triangle)) hash.point(point);
    }
  }
  for (const auto& [name, values] : mesh.attributes) {
    hash.text(name);
    for (const double value : values) hash.number(value);
  }
  for (const Link& link : mesh.links) {
    hash.text(link.name);
    hash.point(link.from);
    hash.point(link.to);
    hash.integer(link.both_ways ? 1 : 0);
    hash.text(link.area);
    hash.number(link.cost.value_or(-1));
    for (const std::string& tag : link.tags) hash.text(tag);
    if (link.blockable) hash.integer(*link.blockable ? 1 : 0);
    if (link.user_id) hash.number(*link.user_id);
  }
  return fmt::format("{:016x}", hash.result());
}

}  // namespace

MeshSummary summarize(const NavMesh& mesh, Frame frame) {
  const IslandLabels islands = find_islands(mesh);
  MeshSummary summary{.polygons = mesh.polygons.size(),
                      .vertices = mesh.vertices.size(),
                      .detail_triangles = mesh.surface.triangles.size(),
                      .links = mesh.links.size(),
                      .island_areas = std::vector<double>(islands.count),
                      .hash = hash_of(mesh)};
  for (const PolygonId polygon : mesh.polygons.ids()) {
    const double area = mesh.ground_area(polygon);
    summary.area += area;
    summary.island_areas[islands.of_polygon[polygon].value] += area;
  }
  std::sort(summary.island_areas.begin(), summary.island_areas.end(), std::greater<>());
  for (const Vec3& vertex : mesh.vertices) summary.bounds.add(frame.to_level(vertex));
  for (const Vec3& point : mesh.surface.points) summary.bounds.add(frame.to_level(point));
  return summary;
}

}  // namespace navkiln
