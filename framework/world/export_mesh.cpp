#include <navkiln/export_mesh.hpp>

#include "files.hpp"
#include "mesh_index.hpp"
#include "settings.hpp"
#include "stage_context.hpp"

namespace navkiln {

std::vector<std::string> export_mesh(const NavMesh& mesh, Frame frame,
                                     const std::filesystem::path& file, const Config& config,
                                     std::span<const Path> paths) {
  std::vector<std::vector<Vec3>> routes;
  for (const Path& path : paths) {
    if (path.points.empty()) continue;
    std::vector<Vec3>& route = routes.emplace_back();
    for (const Vec3& point : path.points) route.push_back(frame.from_level(point));
  }

  const Settings settings(MeshSet{.frame = frame}, config);
  const MeshIndex index(mesh, settings.snap);
  StageContext context;
  context.begin(settings.seed);
  context.set_stage(Writer::stage);
  const std::string content = settings.writer_for(file).call([&](const Writer& writer) {
    return writer.write({.mesh = mesh, .frame = frame, .routes = routes, .queries = &index},
                        context);
  });
  replace_file(file, content);
  return {context.report().warnings.begin(), context.report().warnings.end()};
}

}  // namespace navkiln
