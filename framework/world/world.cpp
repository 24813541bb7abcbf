#include <navkiln/world.hpp>

#include "mesh_edits.hpp"
#include "names.hpp"
#include "path_finder.hpp"

namespace navkiln {
namespace {

Names areas_of(std::span<const WorldEdit> edits) {
  Names areas;
  for (const WorldEdit& edit : edits) add_new(areas, {edit.area});
  return areas;
}

std::shared_ptr<Timeline> open_world(const MeshSet& meshes, const Config& config,
                                     const std::string& agent, const WorldOptions& options) {
  const auto shared_state = std::make_shared<SharedState>(
      meshes, config, agent, Settings(meshes, config, areas_of(options.edits)));
  auto timeline =
      std::make_shared<Timeline>(shared_state, std::make_shared<Version>(*shared_state));
  add_new(shared_state->warnings, timeline->newest()->warnings());
  if (!options.edits.empty()) {
    add_new(shared_state->warnings, timeline->apply(options.edits)->warnings());
  }

  const PlannerChoice& choice = shared_state->planner({});
  const QueryOptions defaults;
  const Query query(*timeline, defaults);
  require_support_for_costs(query, choice.setup.planner);
  add_new(shared_state->warnings,
          query.version.plan(choice, options.prepared).preparation->warnings());
  return timeline;
}

}  // namespace

World::World(const MeshSet& meshes, const Config& config, const std::string& agent,
             const WorldOptions& options)
    : WorldView(open_world(meshes, config, agent, options)) {}

World::World(std::shared_ptr<Timeline> timeline) : WorldView(std::move(timeline)) {}

EditResult World::apply(std::span<const WorldEdit> edits, const EditOptions& options) {
  const auto version = timeline_->apply(edits, options.budget);
  return {version->number(), version->warnings()};
}

EditResult World::add(const std::string& name, const Shape& shape, const std::string& area,
                      const Tags& tags) {
  const WorldEdit edit{name, shape, area, tags};
  return apply({&edit, 1});
}

EditResult World::remove(const std::string& name) {
  const WorldEdit edit{name};
  return apply({&edit, 1});
}

World World::instance() const { return World(timeline_->branch()); }

AppliedEdits apply_edits(const MeshSet& meshes, std::span<const WorldEdit> edits,
                         const Config& config) {
  const Settings settings(meshes, config, areas_of(edits));
  const std::vector<Edit> turned = mesh_edits(edits, meshes.frame, agent_names(meshes));
  AppliedEdits edited{meshes, settings.warnings};
  if (!edits.empty()) edited.meshes.record.reset();  // a tile that is baked again would lack them
  for (std::shared_ptr<const NavMesh>& mesh : edited.meshes.meshes) {
    const Editor editor = editor_of(meshes, mesh->agent.name, settings);
    const auto version = editor.apply(*editor.original(), turned);
    add_new(edited.warnings, version->warnings());
    FlatCopy copy = version->flatten();
    for (const std::string& link : copy.shut_links) {
      add_new(edited.warnings,
              {"the link \"" + link + "\" is left out, since an obstacle shuts it"});
    }
    mesh = std::make_shared<const NavMesh>(std::move(copy.mesh));
  }
  return edited;
}

}  // namespace navkiln
