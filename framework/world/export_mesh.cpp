#include <fmt/core.h>

#include <navkiln/export_mesh.hpp>

#include "files.hpp"
#include "gaps.hpp"
#include "mesh_index.hpp"
#include "settings.hpp"
#include "stage_context.hpp"

namespace navkiln {
namespace {

std::vector<std::vector<Vec3>> routes_of(std::span<const Path> paths, Frame frame) {
  std::vector<std::vector<Vec3>> routes;
  for (const Path& path : paths) {
    if (path.points.empty()) continue;
    std::vector<Vec3>& route = routes.emplace_back();
    for (const Vec3& point : path.points) route.push_back(frame.from_level(point));
  }
  return routes;
}

// A path that a program has filled in itself has points, and nothing else.
bool has_failed(const Path& path) {
  return path.status == PathStatus::partial || (!path && path.points.empty());
}

std::vector<FailedRoute> failures_of(const NavMesh& mesh, const MeshIndex& index,
                                     const Settings& settings, const ExportOptions& options) {
  std::optional<GapFinder> finder;
  std::vector<FailedRoute> failures;
  for (const Path& path : options.paths) {
    if (!has_failed(path)) continue;
    if (!finder) finder.emplace(mesh, index, settings, options.asked);
    failures.push_back(finder->explain(path));
  }
  return failures;
}

}  // namespace

std::vector<std::string> export_mesh(const MeshSet& meshes, const std::filesystem::path& file,
                                     const Config& config, const ExportOptions& options) {
  meshes.refuse_to_replace_source(file);
  const NavMesh& mesh = *meshes.mesh(options.agent);
  const Settings settings(meshes, config);
  const Loaded<Writer> writer = settings.writer_for(file);
  const MeshIndex index(mesh, settings.snap);
  const std::vector<std::vector<Vec3>> routes = routes_of(options.paths, meshes.frame);
  const std::vector<FailedRoute> failures = failures_of(mesh, index, settings, options);
  const WriteRequest request{.mesh = mesh,
                             .frame = meshes.frame,
                             .routes = routes,
                             .queries = &index,
                             .failures = failures};

  StageContext context;
  context.begin(settings.seed);
  context.set_stage(Writer::stage);
  const std::string content =
      writer.call([&](const Writer& stage) { return stage.write(request, context); });
  if (content.size() > largest_file::geometry << 20) {
    throw Error(fmt::format("{}: the export takes {} MB, and navkiln reads {} MB at most",
                            file.string(), (content.size() >> 20) + 1, largest_file::geometry),
                "choose a binary format, or bake the level in parts");
  }
  replace_file(file, content);
  return {context.report().warnings.begin(), context.report().warnings.end()};
}

std::vector<std::string> export_mesh(const NavMesh& mesh, Frame frame,
                                     const std::filesystem::path& file, const Config& config,
                                     std::span<const Path> paths) {
  const std::shared_ptr<const NavMesh> borrowed(std::shared_ptr<void>(), &mesh);
  return export_mesh({.meshes = {borrowed}, .frame = frame}, file, config,
                     {.agent = mesh.agent.name, .paths = paths});
}

}  // namespace navkiln
