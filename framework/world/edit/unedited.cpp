#include "editor.hpp"
#include "flight.hpp"
#include "link_attacher.hpp"

namespace navkiln::carving {
namespace {

std::unique_ptr<VersionState> unedited(std::shared_ptr<const NavMesh> mesh, Snap link_snap) {
  auto state =
      std::make_unique<VersionState>(std::make_shared<Original>(std::move(mesh), link_snap));
  const NavMesh& original = state->mesh();
  Budget unlimited(UINT64_MAX);
  LinkAttacher attacher(*state, unlimited, std::pmr::get_default_resource());
  for (const Link& link : original.links) {
    const std::uint64_t order = state->next_order++;
    const auto entry = std::make_shared<const Entry>(
        Entry{.edit = link,
              .order = order,
              .baked = true,
              .pristine = true,
              .area = find_area(original.area_names, original.area_tags, link.area, link.tags),
              .ends = state->original->link_ends[order],
              .flies = is_blockable(link)});
    state->entries.set(link.name, entry);
    attacher.add(entry);
    if (auto warning = link_warning(*state, *entry)) state->warnings.push_back(*warning);
  }
  attacher.adopt_original();
  state->baked = state->entries;
  return state;
}

}  // namespace
}  // namespace navkiln::carving

namespace navkiln {

Editor::Editor(std::shared_ptr<const NavMesh> mesh, Snap link_snap, Loaded<Partition> partition,
               Loaded<Merge> merge, std::set<std::string> others_links)
    : stages_{std::move(partition), std::move(merge)},
      others_links_(std::move(others_links)),
      original_(std::make_shared<MeshVersion>(carving::unedited(std::move(mesh), link_snap))) {}

}  // namespace navkiln
