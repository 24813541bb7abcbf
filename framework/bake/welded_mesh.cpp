#include "welded_mesh.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace navkiln {
namespace {

constexpr std::size_t most_wings = 32;  // pairing them takes cubic time
constexpr std::array<std::uint8_t, 3> next_corner{1, 2, 0};

// The same in both directions.
std::uint64_t key_of(VertexId a, VertexId b) {
  return std::uint64_t{std::min(a.value, b.value)} << 32 | (a.value ^ b.value);
}

bool is_over(Vec3 place, const Bounds& box) {
  return std::min({place.x - box.low.x, place.z - box.low.z, box.high.x - place.x,
                   box.high.z - place.z}) >= 0;
}

std::uint64_t hash_of(Vec3 point) {
  const auto whole = [](double value) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(value));
  };
  const std::uint64_t sum = whole(point.x) * 0x9E3779B97F4A7C15 +
                            whole(point.y) * 0xC2B2AE3D27D4EB4F +
                            whole(point.z) * 0xD6E8FEB86659FD93;
  return (sum ^ sum >> 32) * 0x9E3779B97F4A7C15 >> 32;
}

}  // namespace

WeldedMesh::WeldedMesh(const TiledLevel& level, const TileLayout& layout)
    : level_(level),
      layout_(layout),
      quantum_(layout.grid().cell / 1024),
      vertex_slots_(1024),
      first_edge_(1024) {}

const std::vector<FaceId>& WeldedMesh::faces_in(TileKey key) {
  if (const auto known = tiles_.find(key); known != tiles_.end()) return known->second;
  const TileFaces* tile = level_.faces_in(key);
  std::vector<FaceId>& faces = tiles_[key];
  if (tile == nullptr) return faces;

  const Scene& scene = tile->level->scene;
  const Bounds square = layout_.square(key).grown({2 * quantum_, 0, 2 * quantum_});
  const double clear = layout_.margin() + layout_.grid().cell;
  const Bounds inner = square.grown({-clear, 0, -clear});
  make_room(std::max(faces_.size() + tile->triangles.size(), expected_));

  struct Welded {
    VertexId given;
    VertexId ours;
    bool is_inner = false;  // a face with only such corners is in no other tile
  };
  std::array<Welded, 256> recent;
  const auto welded = [&](VertexId vertex) {
    Welded& entry = recent[vertex.value % recent.size()];
    if (entry.given == vertex) return entry;
    const Vec3 place = scene.vertices[vertex];
    entry = {vertex, weld(place), is_over(place, inner)};
    has_all_faces_[entry.ours] |= is_over(place, square) ? 1 : 0;
    return entry;
  };
  faces.reserve(tile->triangles.size());
  for (const std::uint32_t triangle : tile->triangles) {
    const auto& [a, b, c] = scene.triangles[triangle].vertices;
    const std::array corners{welded(a), welded(b), welded(c)};
    const std::array ring{corners[0].ours, corners[1].ours, corners[2].ours};
    if (ring[0] == ring[1] || ring[1] == ring[2] || ring[2] == ring[0]) {
      faces.emplace_back();
      continue;
    }
    const FaceId known = std::ranges::all_of(corners, &Welded::is_inner) ? FaceId() : find(ring);
    faces.push_back(known.valid() ? known : chain_edges(faces_.add({ring})));
  }
  return faces;
}

VertexId& WeldedMesh::slot_of(Vec3 point) {
  const std::size_t mask = vertex_slots_.size() - 1;
  std::size_t slot = hash_of(point) & mask;
  while (vertex_slots_[slot].valid() && points_[vertex_slots_[slot]] != point) {
    slot = (slot + 1) & mask;
  }
  return vertex_slots_[slot];
}

VertexId WeldedMesh::weld(Vec3 place) {
  if (2 * points_.size() >= vertex_slots_.size()) place_vertices(2 * vertex_slots_.size());
  const Vec3 point = rounded(place);
  VertexId& slot = slot_of(point);
  if (!slot.valid()) {
    slot = points_.add(point);
    has_all_faces_.add(0);
  }
  return slot;
}

// A face whose edges are all overcrowded is not found, but it hangs together with no other.
FaceId WeldedMesh::find(const std::array<VertexId, 3>& ring) {
  for (std::size_t i = 0; i < 3; ++i) {
    if (!list_known_wings(ring[i], ring[next_corner[i]], wings_)) continue;
    for (const Wing& wing : wings_) {
      if (wing.forward && wing.apex == ring[next_corner[next_corner[i]]]) return wing.face;
    }
    break;
  }
  return {};
}

FaceId WeldedMesh::chain_edges(FaceId face) {
  auto& [ring, next] = faces_[face];
  for (std::uint32_t i = 0; i < 3; ++i) {
    next[i] = std::exchange(first_edge_[slot_of(ring[i], ring[next_corner[i]])],
                            CornerId(4 * face.value + i));
  }
  return face;
}

// Most models have fewer vertices than faces.
void WeldedMesh::make_room(std::size_t faces) {
  if (2 * faces <= first_edge_.size()) return;
  first_edge_.assign(std::bit_ceil(2 * faces), {});
  faces_.reserve(first_edge_.size() / 2);
  points_.reserve(first_edge_.size() / 2);
  for (const FaceId face : faces_.ids()) chain_edges(face);
  if (vertex_slots_.size() < first_edge_.size()) place_vertices(first_edge_.size());
}

void WeldedMesh::place_vertices(std::size_t slots) {
  vertex_slots_.assign(slots, {});
  for (const VertexId vertex : points_.ids()) slot_of(points_[vertex]) = vertex;
}

void WeldedMesh::find_wings(VertexId from, VertexId to, std::vector<Wing>& wings) {
  if (has_all_faces_[from] == 0 && has_all_faces_[to] == 0) {
    faces_in(layout_.key_at(points_[from] * quantum_));
  }
  if (!list_known_wings(from, to, wings)) wings.clear();
}

// False if there are too many.
bool WeldedMesh::list_known_wings(VertexId from, VertexId to, std::vector<Wing>& wings) const {
  wings.clear();
  const std::uint64_t key = key_of(from, to);
  for (CornerId corner = first_edge_[slot_of(from, to)]; corner.valid();) {
    const FaceId face(corner.value / 4);
    const std::uint32_t i = corner.value % 4;
    const auto& [ring, next] = faces_[face];
    corner = next[i];
    if (key_of(ring[i], ring[next_corner[i]]) != key) continue;
    if (wings.size() == most_wings) return false;
    wings.push_back({face, ring[next_corner[next_corner[i]]], ring[i] == from});
  }
  return true;
}

}  // namespace navkiln
