#include "shell_finder.hpp"

#include <algorithm>

namespace navkiln {
namespace {

using Edge = std::pair<VertexId, VertexId>;

Bounds bounds_of(const WeldedMesh& mesh, const std::vector<FaceId>& faces) {
  Bounds bounds;
  for (const FaceId face : faces) bounds.add(mesh.bounds(face));
  return bounds;
}

// The volume is measured down to the lowest point, which closes an open bottom. A sheet with two
// sides has none, however the sum is rounded.
bool faces_outward(const WeldedMesh& mesh, const std::vector<FaceId>& faces, double lowest) {
  double volume = 0;
  double swept = 0;
  for (const FaceId face : faces) {
    const auto [a, b, c] = mesh.corners(face);
    const double prism = turn(a, b, c) * (a.y + b.y + c.y - 3 * lowest);
    volume += prism;
    swept += std::abs(prism);
  }
  return volume > 1e-9 * swept;
}

// No steeper than 45 degrees.
bool is_gentle(Vec3 way) { return way.y * way.y <= ground_dot(way, way); }

// Whether an open edge is that of a wall on the ground. The jamb or the lintel of a door is not,
// and nor are eaves, from which a roof rises by less than 70 degrees.
bool is_a_foot(Vec3 from, Vec3 to, Vec3 apex) {
  constexpr double steepest_roof = 2.75;
  const Vec3 along = to - from;
  const Vec3 normal = cross(along, apex - from);
  return is_gentle(along) && cross(normal, along).y > 0 &&
         ground_distance({}, normal) >= steepest_roof * std::abs(normal.y);
}

// Fits a plane by Newell's method. An opening in the side, or above the lowest point, is no rim.
std::optional<Rim> rim_of(const WeldedMesh& mesh, std::vector<Edge> edges, const Bounds& bounds) {
  std::ranges::sort(edges, {}, [&](const Edge& edge) {  // by place, for the sum's rounding
    const Vec3 from = mesh.point(edge.first);
    const Vec3 to = mesh.point(edge.second);
    return std::array{from.x, from.y, from.z, to.x, to.y, to.z};
  });
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  Rim rim{.point = bounds.low};
  double lowest = infinity;
  for (const auto& [from, to] : edges) {
    rim.normal = rim.normal + cross(mesh.point(from) - bounds.low, mesh.point(to) - bounds.low);
    lowest = std::min(lowest, mesh.point(from).y);
  }
  if (rim.normal.y <= 0 || is_gentle(rim.normal) || lowest > bounds.low.y) return {};

  double least = infinity;
  double most = -infinity;
  for (const auto& [from, to] : edges) {
    const Vec3 corner = mesh.point(from);
    const double above = corner.y - rim.height_at(corner);
    least = std::min(least, above);
    most = std::max(most, above);
  }
  rim.point = (rim.point + Vec3{0, most, 0}) * mesh.quantum();
  rim.thickness = (most - least) * mesh.quantum();
  return rim;
}

Bounds scaled(const Bounds& box, double factor) { return {box.low * factor, box.high * factor}; }

}  // namespace

ShellFinder::Notes& ShellFinder::notes_on(FaceId face) {
  if (!notes_.holds(face)) notes_.resize(mesh_.face_count());
  return notes_[face];
}

const TracedShell* ShellFinder::solid_of(FaceId face) {
  if (notes_on(face).state == State::judged) return notes_[face].solid;
  std::vector<Storey> storeys;
  for (seeds_.assign(1, face); !seeds_.empty();) {
    const FaceId seed = seeds_.back();
    seeds_.pop_back();
    if (notes_on(seed).state == State::judged) continue;
    TracedShell* const solid = search_from(seed) ? make_solid() : nullptr;
    for (const FaceId member : faces_) {
      notes_[member].solid = solid;
      notes_[member].state = State::judged;
    }
    if (solid == nullptr || supports_.empty()) continue;
    storeys.push_back({solid, supports_});
    seeds_.insert(seeds_.end(), supports_.begin(), supports_.end());
  }
  settle(storeys);
  return notes_[face].solid;
}

// It gives up at the first opening, so in a level that is not watertight most edges are never
// looked up. It heads for high X, which takes it to the edge of a terrain by a narrow strip.
bool ShellFinder::search_from(FaceId seed) {
  faces_.assign(1, seed);
  frontier_.assign(1, {0, seed});
  feet_.clear();
  supports_.clear();
  notes_on(seed).state = State::reached;
  while (!frontier_.empty()) {
    std::ranges::pop_heap(frontier_);
    const FaceId face = frontier_.back().second;
    frontier_.pop_back();
    const auto [a, b, c] = mesh_.vertices(face);
    if (!cross_edge(face, a, b, c) || !cross_edge(face, b, c, a) || !cross_edge(face, c, a, b)) {
      return false;
    }
  }
  return true;
}

// False if the shell proves to be open.
bool ShellFinder::cross_edge(FaceId face, VertexId from, VertexId to, VertexId apex) {
  junction_.cross(face, from, to);
  for (const FaceId partner : junction_.partners()) {
    State& state = notes_on(partner).state;
    if (state == State::judged) return false;
    if (std::exchange(state, State::reached) == State::reached) continue;
    faces_.push_back(partner);
    frontier_.emplace_back(mesh_.point(from).x + mesh_.point(to).x, partner);
    std::ranges::push_heap(frontier_);
  }
  if (!junction_.partners().empty()) return true;
  feet_.emplace_back(from, to);
  std::ranges::copy(junction_.continuations(), std::back_inserter(supports_));
  return is_a_foot(mesh_.point(from), mesh_.point(to), mesh_.point(apex));
}

TracedShell* ShellFinder::make_solid() {
  const Bounds box = bounds_of(mesh_, faces_);
  std::optional<Rim> rim;
  if (!feet_.empty()) {
    rim = rim_of(mesh_, feet_, box);
    if (!rim) return nullptr;
  }
  if (!faces_outward(mesh_, faces_, box.low.y)) return nullptr;
  const Bounds bounds = scaled(box, mesh_.quantum());
  return &shells_.emplace_back(TracedShell{{bounds, rim}, faces_, bounds});
}

// A floor that is welded into a hollow building cuts off the storey above it as a shell with no
// bottom. That is a solid only if the storey below is one. Lower storeys were found later.
void ShellFinder::settle(std::vector<Storey>& storeys) {
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (std::size_t i = storeys.size(); i-- > 0;) {
      auto& [shell, supports] = storeys[i];
      const Bounds before = shell->reach;
      const auto stands_on = [&, own = shell](FaceId support) {
        if (notes_[support].solid != nullptr) own->reach.add(notes_[support].solid->reach);
        return notes_[support].solid != nullptr;
      };
      if (std::ranges::all_of(supports, stands_on)) {
        has_changed |= shell->reach.low != before.low || shell->reach.high != before.high;
        continue;
      }
      for (const FaceId face : shell->faces) notes_[face].solid = nullptr;
      supports.clear();
      has_changed = true;
    }
  }
}

const TracedShell& ShellFinder::shell_of(FaceId face) {
  if (const TracedShell* known = known_shell_of(face)) return *known;
  TracedShell& shell = shells_.emplace_back();
  const auto reach = [&](FaceId member) {
    shell_of_.resize(mesh_.face_count());
    if (std::exchange(shell_of_[member], &shell) == nullptr) shell.faces.push_back(member);
  };
  reach(face);
  for (std::size_t done = 0; done < shell.faces.size();) {
    const FaceId member = shell.faces[done++];
    const std::array<VertexId, 3> ring = mesh_.vertices(member);
    for (std::size_t i = 0, before = 2; i < 3; before = i++) {
      junction_.cross(member, ring[before], ring[i]);
      std::ranges::for_each(junction_.partners(), reach);
    }
  }
  shell.reach = shell.bounds = scaled(bounds_of(mesh_, shell.faces), mesh_.quantum());
  return shell;
}

}  // namespace navkiln
