#include "answers.hpp"

#include <algorithm>
#include <set>

namespace navkiln::cli {
namespace {

Tags tags_in_use(const NavMesh& mesh) {
  std::set<Area> areas;
  for (const Polygon& polygon : mesh.polygons) areas.insert(polygon.area);
  Tags tags;
  for (const Area area : areas) tags.merge(Tags(tags_of(mesh.area_tags, area)));
  for (const Link& link : mesh.links) tags.insert(link.tags.begin(), link.tags.end());
  return tags;
}

}  // namespace

MeshOverview overview_of(const MeshSet& meshes, const std::string& agent) {
  const auto& chosen = meshes.mesh(agent);
  MeshOverview overview;
  for (const auto& mesh : meshes.meshes) {
    overview.agents.push_back({mesh->agent, summarize(*mesh, meshes.frame), tags_in_use(*mesh)});
    if (mesh == chosen) overview.chosen = overview.agents.back();
  }
  return overview;
}

std::size_t QueryResults::failures() const {
  return std::ranges::count_if(
      answers, [](const Answer& answer) { return answer.path.status != PathStatus::ok; });
}

}  // namespace navkiln::cli
