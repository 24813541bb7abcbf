#include "welded_mesh.hpp"

#include <bit>
#include <utility>

namespace navkiln::solids {
namespace {

constexpr std::size_t most_wings = 32;  // pairing them takes cubic time
constexpr std::array<std::uint8_t, 3> next_corner{1, 2, 0};

// The same in both directions.
std::uint64_t key_of(VertexId a, VertexId b) {
  return std::uint64_t{std::min(a.value, b.value)} << 32 | (a.value ^ b.value);
}

std::uint64_t hash_of(Vec3 point) {
  const auto whole = [](double value) { return static_cast<std::uint64_t>(std::llrint(value)); };
  const std::uint64_t sum = whole(point.x) * 0x9E3779B97F4A7C15 +
                            whole(point.y) * 0xC2B2AE3D27D4EB4F +
                            whole(point.z) * 0xD6E8FEB86659FD93;
  return (sum ^ sum >> 32) * 0x9E3779B97F4A7C15 >> 32;
}

}  // namespace

WeldedMesh::WeldedMesh(const Scene& scene, double quantum)
    : scene_(scene),
      quantum_(quantum),
      per_unit_(1 / quantum),
      welded_(scene.vertices.size()),
      first_(std::bit_ceil(2 * scene.triangles.size())),
      next_(scene.triangles.size()) {
  weld();
  for (const FaceId face : faces()) {
    if (is_collapsed(face)) continue;
    const auto [a, b, c] = vertices(face);
    const CornerId corner(4 * face.value);
    next_[face.value] = {std::exchange(first_[slot_of(a, b)], corner),
                         std::exchange(first_[slot_of(b, c)], corner + 1),
                         std::exchange(first_[slot_of(c, a)], corner + 2)};
  }
}

// With a hash table of linear probing.
void WeldedMesh::weld() {
  std::vector<VertexId> table(std::bit_ceil(2 * welded_.size()));
  const std::size_t mask = table.size() - 1;
  for (const VertexId vertex : welded_.ids()) {
    std::size_t slot = hash_of(scene_.vertices[vertex] * per_unit_) & mask;
    while (table[slot].valid() && point(table[slot]) != point(vertex)) slot = (slot + 1) & mask;
    if (!table[slot].valid()) table[slot] = vertex;
    welded_[vertex] = table[slot];
  }
}

void WeldedMesh::find_wings(VertexId from, VertexId to, std::vector<Wing>& wings) const {
  wings.clear();
  const std::uint64_t key = key_of(from, to);
  for (CornerId corner = first_[slot_of(from, to)]; corner.valid();) {
    const FaceId face(corner.value / 4);
    const std::uint32_t i = corner.value % 4;
    corner = next_[face.value][i];
    const auto& ring = scene_.triangles[face.value].vertices;
    const VertexId start = welded_[ring[i]];
    const VertexId end = welded_[ring[next_corner[i]]];
    if (key_of(start, end) != key) continue;
    if (wings.size() == most_wings) {
      wings.clear();
      return;
    }
    wings.push_back({face, welded_[ring[next_corner[next_corner[i]]]], start == from});
  }
}

}  // namespace navkiln::solids
