#include "corner_shells.hpp"

#include <boost/pending/disjoint_sets.hpp>

namespace navkiln {

CornerShells::CornerShells(const Scene& scene) : shells_(scene.vertices.size()) {
  boost::disjoint_sets_with_storage<> joined(scene.vertices.size());
  for (const VertexId id : scene.vertices.ids()) {
    const Vec3 at = scene.vertices[id];
    const std::size_t vertex = id.value;
    joined.union_set(vertex, shell_at_.try_emplace({at.x, at.y, at.z}, vertex).first->second);
  }
  for (const auto& [corners, part] : scene.triangles) {
    joined.union_set(corners[0].value, corners[1].value);
    joined.union_set(corners[0].value, corners[2].value);
  }
  for (auto& [place, shell] : shell_at_) shell = joined.find_set(shell);
  for (const auto& [corners, part] : scene.triangles) {
    const std::size_t root = joined.find_set(std::size_t{corners[0].value});
    const Vec3 a = scene.vertices[corners[0]];
    const Vec3 b = scene.vertices[corners[1]];
    const Vec3 c = scene.vertices[corners[2]];
    const double area = turn(a, b, c) / 2;
    Sums& shell = shells_[root];
    (area > 0 ? shell.up_area : shell.down_area) += std::abs(area);
    shell.volume += area * ((a.y + b.y + c.y) / 3 - scene.vertices[VertexId(root)].y);
  }
}

// A closed shell shows as much to the sky as to the ground.
bool CornerShells::is_thin_and_inside_out(Vec3 corner, double height) const {
  const Sums& shell = shells_[shell_at_.at({corner.x, corner.y, corner.z})];
  return std::abs(shell.up_area - shell.down_area) <= 1e-3 * shell.down_area && shell.volume < 0 &&
         -shell.volume < height * shell.down_area;
}

}  // namespace navkiln
