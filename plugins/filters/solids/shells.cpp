#include "shells.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "junction.hpp"

namespace navkiln::solids {
namespace {

using Edge = std::pair<VertexId, VertexId>;

Bounds bounds_of(const WeldedMesh& mesh, const std::vector<FaceId>& faces) {
  Bounds bounds;
  for (const FaceId face : faces) bounds.add(mesh.bounds(face));
  return bounds;
}

// The volume is measured down to the lowest point, which closes an open bottom.
bool faces_outward(const WeldedMesh& mesh, const Shell& shell) {
  double volume = 0;
  for (const FaceId face : shell.faces) {
    const auto [a, b, c] = mesh.corners(face);
    volume += turn(a, b, c) * (a.y + b.y + c.y - 3 * shell.bounds.low.y);
  }
  return volume > 0;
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
  std::ranges::sort(edges);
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
  rim.point.y += most;
  rim.thickness = most - least;
  return rim;
}

// Searches each shell breadth first, and gives it up at its first opening. In a level that is not
// watertight, most edges are thus never looked up.
class SolidFinder {
 public:
  explicit SolidFinder(const WeldedMesh& mesh)
      : mesh_(mesh), junction_(mesh), states_(mesh.faces().size(), State::unseen) {}

  std::vector<Shell> find() {
    for (const FaceId seed : mesh_.faces()) {
      if (states_[seed] != State::unseen || mesh_.ground_area(seed) <= 0) continue;
      if (mesh_.is_collapsed(seed)) continue;
      const State verdict = search_from(seed) && add_solid() ? State::solid : State::open;
      for (const FaceId face : faces_) states_[face] = verdict;
    }
    return without_upper_storeys();
  }

 private:
  enum class State : std::uint8_t { unseen, reached, open, solid };

  struct Found {
    Shell shell;
    std::vector<FaceId> supports;  // walls that go straight on below its rim
  };

  bool search_from(FaceId seed) {
    faces_.assign(1, seed);
    feet_.clear();
    supports_.clear();
    states_[seed] = State::reached;
    for (std::size_t done = 0; done < faces_.size();) {
      const FaceId face = faces_[done++];
      const auto [a, b, c] = mesh_.vertices(face);
      if (!cross_edge(face, a, b, c) || !cross_edge(face, b, c, a) || !cross_edge(face, c, a, b)) {
        return false;
      }
    }
    return true;
  }

  // False if the shell proves to be open.
  bool cross_edge(FaceId face, VertexId from, VertexId to, VertexId apex) {
    junction_.cross(face, from, to);
    for (const FaceId partner : junction_.partners()) {
      if (states_[partner] == State::open) return false;
      if (states_[partner] != State::unseen) continue;
      states_[partner] = State::reached;
      faces_.push_back(partner);
    }
    if (!junction_.partners().empty()) return true;
    feet_.emplace_back(from, to);
    if (junction_.continuation().valid()) supports_.push_back(junction_.continuation());
    return is_a_foot(mesh_.point(from), mesh_.point(to), mesh_.point(apex));
  }

  bool add_solid() {
    Shell shell{faces_, bounds_of(mesh_, faces_)};
    if (!feet_.empty()) {
      shell.rim = rim_of(mesh_, feet_, shell.bounds);
      if (!shell.rim) return false;
    }
    if (!faces_outward(mesh_, shell)) return false;
    found_.push_back({std::move(shell), supports_});
    return true;
  }

  // A floor that is welded into a hollow building cuts off the storey above it as a shell with no
  // bottom. That is a solid only if the storey below is one.
  std::vector<Shell> without_upper_storeys() {
    std::ranges::sort(found_, {}, [](const Found& found) { return found.shell.bounds.low.y; });
    std::vector<Shell> solids;
    for (auto& [shell, supports] : found_) {
      if (std::ranges::all_of(supports, [&](FaceId f) { return states_[f] == State::solid; })) {
        solids.push_back(std::move(shell));
      } else {
        for (const FaceId face : shell.faces) states_[face] = State::open;
      }
    }
    return solids;
  }

  const WeldedMesh& mesh_;
  Junction junction_;
  Table<FaceId, State> states_;
  std::vector<Found> found_;

  // Of the shell that is being searched.
  std::vector<FaceId> faces_;
  std::vector<Edge> feet_;
  std::vector<FaceId> supports_;
};

}  // namespace

std::vector<Shell> find_solids(const WeldedMesh& mesh) { return SolidFinder(mesh).find(); }

const Shell& ShellCache::shell_of(FaceId seed) {
  const std::scoped_lock lock(mutex_);
  shell_of_.resize(mesh_.faces().size());
  if (shell_of_[seed] != nullptr) return *shell_of_[seed];
  Shell& shell = shells_.emplace_back();
  const auto reach = [&](FaceId face) {
    if (std::exchange(shell_of_[face], &shell) == nullptr) shell.faces.push_back(face);
  };
  reach(seed);
  Junction junction(mesh_);
  for (std::size_t done = 0; done < shell.faces.size();) {
    const FaceId face = shell.faces[done++];
    const std::array<VertexId, 3> ring = mesh_.vertices(face);
    for (std::size_t i = 0, before = 2; i < 3; before = i++) {
      junction.cross(face, ring[before], ring[i]);
      std::ranges::for_each(junction.partners(), reach);
    }
  }
  shell.bounds = bounds_of(mesh_, shell.faces);
  return shell;
}

}  // namespace navkiln::solids
