#include <algorithm>
#include <navkiln/world.hpp>

#include "mesh_edits.hpp"
#include "names.hpp"
#include "shared_state.hpp"

namespace navkiln {

AppliedEdits apply_edits(const MeshSet& meshes, std::span<const WorldEdit> edits,
                         const Config& config) {
  const Settings settings(meshes, config, areas_of(edits));
  std::vector<Edit> turned = mesh_edits(edits, meshes.frame, agent_names(meshes));
  AppliedEdits edited{meshes, settings.warnings};
  GeometryEdits geometry;
  const auto is_link = [&](const std::string& name) {
    return std::ranges::any_of(meshes.meshes, [&](const auto& mesh) {
      return std::ranges::count(mesh->links, name, &Link::name) > 0;
    });
  };
  if (const LevelChange* change =
          geometry.take(edits, turned, WorldLevel(meshes, config), is_link, {})) {
    edited.meshes = geometry.level()->meshes();
    add_new(edited.warnings, change->warnings);
    take_first_removals(turned, is_link);
  }

  const MeshSet uncarved = edited.meshes;
  for (std::shared_ptr<const NavMesh>& mesh : edited.meshes.meshes) {
    const Editor editor = editor_of(uncarved, mesh->agent.name, settings);
    const auto version = editor.apply(*editor.original(), turned);
    add_new(edited.warnings, version->warnings());
    // A tile that is baked again would lack them.
    if (!version->edits().empty()) edited.meshes.record.reset();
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
