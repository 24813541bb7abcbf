#include "shared_state.hpp"

#include <fmt/core.h>

#include "config_data.hpp"
#include "mesh_edits.hpp"
#include "query.hpp"
#include "toml_text.hpp"
#include "validation.hpp"

namespace navkiln {
namespace {

// Exact planners follow lines of sight, which can go round for ever among folded polygons.
void require_convex(const PluginInfo& planner, const NavMesh& mesh, Frame frame) {
  if (!planner.has(Capability::exact_paths)) return;
  const std::string fault = first_outline_fault(mesh, frame);
  if (fault.empty()) return;
  throw Error(fmt::format("planner/{} cannot search this mesh: {}", planner.name, fault),
              "bake it again with --check, which names the stage at fault, or import it again");
}

PlannerSetup setup_of(const Settings& settings, const NavMesh& mesh, Frame frame) {
  PlannerSetup setup{.planner = settings.create<Planner>(),
                     .parameters = settings.to_toml(Planner::stage),
                     .link_snap = settings.snap,
                     .costs = settings.costs,
                     .seed = settings.seed};
  require_convex(setup.planner.info, mesh, frame);
  return setup;
}

// Plugins are code, and a query may come from anyone.
void require_installed(const Config& config, const std::string& planner) {
  if (planner.find_first_of(std::string_view("/\\.\0", 4)) != std::string::npos) {
    throw Error(fmt::format("{} is not the name of a planner", toml_text(planner)),
                "a query can name an installed planner, but never a file");
  }
  (void)ConfigData::of(config).catalog.get(Planner::stage, planner);
}

}  // namespace

Editor editor_of(const MeshSet& meshes, const std::string& agent, const Settings& settings) {
  const std::shared_ptr<const NavMesh>& mesh = meshes.mesh(agent);
  std::set<std::string> others_links;
  for (const auto& other : meshes.meshes) {
    if (other == mesh) continue;
    for (const Link& link : other->links) others_links.insert(link.name);
  }
  for (const Link& link : mesh->links) others_links.erase(link.name);
  return {mesh, settings.snap, settings.create<Partition>(), settings.create<Merge>(),
          std::move(others_links)};
}

SharedState::SharedState(const MeshSet& meshes, const Config& config, const std::string& agent,
                         const Settings& settings)
    : editor(editor_of(meshes, agent, settings)),
      level(meshes, config),
      frame(meshes.frame),
      agents(agent_names(meshes)),
      snap(settings.snap),
      costs(settings.costs),
      seed(settings.seed),
      smoother(settings.create<Smoother>()),
      warnings(settings.warnings),
      stored_{.frame = meshes.frame,
              .config = meshes.config,
              .sources = meshes.sources,
              .source_files = meshes.source_files},
      config_(config),
      planner_{setup_of(settings, *meshes.mesh(agent), meshes.frame)} {}

SharedState::~SharedState() = default;

const PlannerChoice* SharedState::find_planner(const std::string& name) const {
  if (name.empty() || name == planner_.setup.planner.info.name) return &planner_;
  // Wrong names must not pile up in a server.
  if (!other_planners_.contains(name)) require_installed(config_, name);
  const auto* choice = other_planners_[name].find();
  return choice != nullptr ? choice->get() : nullptr;
}

const PlannerChoice& SharedState::planner(const std::string& name) const {
  if (const PlannerChoice* choice = find_planner(name)) return *choice;
  return *other_planners_[name].get({}, [&] {
    const Settings settings(stored_, Config(config_).set("planner.use=" + toml_text(name)));
    return std::make_unique<const PlannerChoice>(
        setup_of(settings, *editor.original()->mesh().original, frame));
  });
}

Workspace& SharedState::workspace() const {
  std::unique_ptr<Workspace>& workspace = workspaces_.local();
  if (!workspace) workspace = std::make_unique<Workspace>();
  return *workspace;
}

kit::Pool<Workspace>::Loan SharedState::borrow_workspace() const {
  return spare_workspaces_.lend([] { return std::make_unique<Workspace>(); });
}

}  // namespace navkiln
