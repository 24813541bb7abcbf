#include "files.hpp"
#include "mesh_builder.hpp"
#include "mesh_diff.hpp"
#include "settings.hpp"
#include "stage_context.hpp"

namespace navkiln {
namespace {

using Role = Diagram::Role;

Role role_of(const Fragment& fragment) {
  if (!fragment.after.valid()) return Role::removed;
  if (!fragment.before.valid()) return Role::added;
  return fragment.has_changed ? Role::changed : Role::floor;
}

}  // namespace

void draw_diff(const MeshDiff& diff, const MeshSet& after, const std::string& agent,
               const std::string& title, const std::filesystem::path& file, const Config& config) {
  const NavMesh& mesh = *after.mesh(agent);
  NavMesh faces{.agent = mesh.agent};
  Diagram diagram{.title = title};
  std::vector<VertexId> ring;
  for (const Fragment& fragment : diff.fragments) {
    ring.clear();
    for (const Vec3& corner : fragment.ring) {
      ring.push_back(faces.vertices.add(corner));
      diagram.view.add(corner);
    }
    add_polygon(faces, ring, Area::ground);
    diagram.faces.add({role_of(fragment)});
  }
  for (const Parting& parting : diff.disconnected) {
    for (const std::size_t fragment : parting.fragments) {
      diagram.faces[PolygonId(fragment)].role = Role::cut_off;
    }
  }
  for (const CornerId edge : mesh.corners.ids()) {
    if (!mesh.corners[edge].neighbour.valid())
      diagram.walls.push_back({mesh.start(edge), mesh.end(edge)});
  }

  StageContext context;
  replace_file(file, Settings(after, config).writer_for(file).call([&](const Writer& writer) {
    return writer.write({.mesh = faces, .frame = after.frame, .diagram = &diagram}, context);
  }));
}

}  // namespace navkiln
