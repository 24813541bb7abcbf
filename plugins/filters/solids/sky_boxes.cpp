#include "sky_boxes.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/rings.hpp>
#include <navkiln/kit/geometry/segments.hpp>
#include <optional>
#include <tuple>

namespace navkiln::solids {
namespace {

constexpr double most_outside = 0.1;  // the share of a level that may lie outside its sky box
constexpr double slack = 16;          // quanta by which a floor that ends at a wall may pass it

// The convex hull seen from above, by Andrew's monotone chain.
std::vector<Vec3> footprint_of(const WeldedMesh& mesh, const Shell& shell) {
  std::vector<Vec3> points;
  std::vector<bool> listed(mesh.vertex_count());
  for (const FaceId face : shell.faces) {
    for (const VertexId vertex : mesh.vertices(face)) {
      if (!listed[vertex.value]) points.push_back(mesh.point(vertex));
      listed[vertex.value] = true;
    }
  }
  std::ranges::sort(points, {}, [](Vec3 point) { return std::pair(point.x, point.z); });
  std::vector<Vec3> ring;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = ring.size();
    for (const Vec3 point : points) {
      while (ring.size() >= start + 2 && turn(ring[ring.size() - 2], ring.back(), point) <= 0) {
        ring.pop_back();
      }
      ring.push_back(point);
    }
    ring.pop_back();
    std::ranges::reverse(points);
  }
  return ring;
}

// The faces that are not upright, by their area seen from above and by their number.
struct Amount {
  double area = 0;
  double count = 0;

  void add(const WeldedMesh& mesh, FaceId face, double sign) {
    const double own = std::abs(mesh.ground_area(face));
    const bool counts = own >= mesh.quantum() * mesh.quantum();
    area += counts ? sign * own : 0;
    count += counts ? sign : 0;
  }
};

// Whether nearly all of the `level` lies wholly inside. Either its area or its number will do: the
// first allows for a prop outside, the second for a ground plane that reaches the horizon.
bool is_a_sky_box(const WeldedMesh& mesh, const Shell& shell, const Amount& level,
                  const std::vector<bool>& ignored) {
  const Bounds box = shell.bounds.grown({slack, slack, slack});
  const std::vector<Vec3> footprint = footprint_of(mesh, shell);
  Table<VertexId, std::optional<bool>> inside(mesh.vertex_count());
  const auto is_inside = [&](VertexId vertex) {
    std::optional<bool>& known = inside[vertex];
    if (!known) {
      const Vec3 point = mesh.point(vertex);
      known = box.touches({point, point}) && kit::depth_inside(footprint, point) >= -slack;
    }
    return *known;
  };
  Amount outside;
  for (const FaceId face : mesh.faces()) {
    if (ignored[face.value] || std::ranges::all_of(mesh.vertices(face), is_inside)) continue;
    outside.add(mesh, face, 1);
    if (outside.area > most_outside * level.area && outside.count > most_outside * level.count) {
      return false;
    }
  }
  return true;
}

// Whether one shell has a roof over the middle of another's top.
bool covers(const WeldedMesh& mesh, const Shell& outer, const Shell& inner) {
  Vec3 top = lerp(inner.bounds.low, inner.bounds.high, 0.5);
  top.y = inner.bounds.high.y - slack;
  return std::ranges::any_of(outer.faces, [&](FaceId face) {
    const auto [a, b, c] = mesh.corners(face);
    return turn(a, b, c) > 0 && kit::in_triangle(top, a, b, c) &&
           height_on_plane(top, a, b, c) >= top.y;
  });
}

}  // namespace

void remove_sky_boxes(const WeldedMesh& mesh, std::vector<Shell>& solids) {
  if (solids.empty()) return;
  const auto size_of = [](const Shell& shell) {
    const auto& [low, high] = shell.bounds;
    const Vec3 size = high - low;
    return std::tuple(size.x * size.y * size.z, low.x, low.y, low.z, high.x, high.y, high.z);
  };
  std::ranges::sort(solids, {}, size_of);
  Amount level;
  for (const FaceId face : mesh.faces()) level.add(mesh, face, 1);
  std::vector<bool> ignored(mesh.faces().size());
  while (!solids.empty()) {
    for (const FaceId face : solids.back().faces) {
      ignored[face.value] = true;
      level.add(mesh, face, -1);
    }
    if (!is_a_sky_box(mesh, solids.back(), level, ignored)) return;
    const Shell outer = std::move(solids.back());
    solids.pop_back();
    // Sky boxes may nest. A hilly slab of terrain only spans what stands on it.
    if (!solids.empty() && !covers(mesh, outer, solids.back())) return;
  }
}

}  // namespace navkiln::solids
