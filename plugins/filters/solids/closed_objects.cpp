#include "closed_objects.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <tuple>

namespace navkiln::solids {
namespace {

struct Edge {
  VertexId low;
  VertexId high;
  int direction = 0;
  std::size_t triangle = 0;
};

// Exporters repeat a vertex for each of its normals, so edges are known by where their ends are.
std::vector<Edge> sorted_edges(const Scene& scene) {
  std::map<std::tuple<double, double, double>, VertexId> first_at;
  const auto welded = [&](VertexId vertex) {
    const Vec3 point = scene.vertices[vertex];
    return first_at.try_emplace({point.x, point.y, point.z}, vertex).first->second;
  };
  std::vector<Edge> edges;
  for (std::size_t triangle = 0; triangle < scene.triangles.size(); ++triangle) {
    const auto& [a, b, c] = scene.triangles[triangle].vertices;
    const std::array ring{welded(a), welded(b), welded(c)};
    for (std::size_t i = 0; i < 3; ++i) {
      const VertexId from = ring[i];
      const VertexId to = ring[(i + 1) % 3];
      edges.push_back({std::min(from, to), std::max(from, to), from < to ? 1 : -1, triangle});
    }
  }
  std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) {
    return std::pair(a.low, a.high) < std::pair(b.low, b.high);
  });
  return edges;
}

struct Shell {
  ClosedObject object;
  double highest_opening = -infinity;

  // Measured down to its lowest point, which closes an open bottom.
  [[nodiscard]] double volume() const {
    double sum = 0;
    for (const auto& [a, b, c] : object.faces) {
      sum += turn(a, b, c) / 2 * ((a.y + b.y + c.y) / 3 - object.bounds.low.y);
    }
    return sum;
  }
};

}  // namespace

std::vector<ClosedObject> find_closed_objects(const Scene& scene) {
  boost::disjoint_sets_with_storage<> connected(scene.triangles.size());
  const std::vector<Edge> edges = sorted_edges(scene);
  std::vector<Edge> open_edges;
  for (auto first = edges.begin(), edge = first; first != edges.end(); first = edge) {
    int balance = 0;
    for (; edge != edges.end() && edge->low == first->low && edge->high == first->high; ++edge) {
      balance += edge->direction;
      connected.union_set(first->triangle, edge->triangle);
    }
    if (balance != 0) open_edges.push_back(*first);
  }

  std::map<std::size_t, Shell> shells;
  for (std::size_t triangle = 0; triangle < scene.triangles.size(); ++triangle) {
    ClosedObject& object = shells[connected.find_set(triangle)].object;
    const auto& [a, b, c] = scene.triangles[triangle].vertices;
    const std::array face{scene.vertices[a], scene.vertices[b], scene.vertices[c]};
    for (const Vec3& corner : face) object.bounds.add(corner);
    if (turn(face[0], face[1], face[2]) != 0) object.faces.push_back(face);
  }
  for (const Edge& edge : open_edges) {
    double& highest = shells[connected.find_set(edge.triangle)].highest_opening;
    highest = std::max({highest, scene.vertices[edge.low].y, scene.vertices[edge.high].y});
  }

  std::vector<ClosedObject> objects;
  for (auto& [root, shell] : shells) {
    const Bounds& bounds = shell.object.bounds;
    const bool closed = shell.highest_opening <= bounds.low.y + bounds.size().y * 1e-4;
    if (closed && bounds.size().y > 0 && shell.volume() > 0)
      objects.push_back(std::move(shell.object));
  }
  return objects;
}

}  // namespace navkiln::solids
