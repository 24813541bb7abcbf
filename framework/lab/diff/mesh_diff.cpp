#include "mesh_diff.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <navkiln/kit/geometry/bounds.hpp>

namespace navkiln {
namespace {

void add(const Fragment& fragment, GroundChange& sum) {
  if (!fragment.after.valid()) sum.removed += fragment.area;
  if (!fragment.before.valid()) sum.added += fragment.area;
  if (fragment.has_changed) sum.changed += fragment.area;
}

// Changes within `reach` of each other are one place.
void find_places(double reach, MeshDiff& diff) {
  std::vector<const Fragment*> changes;
  std::vector<Bounds> boxes;
  for (const Fragment& fragment : diff.fragments) {
    if (fragment.before.valid() && fragment.after.valid() && !fragment.has_changed) continue;
    changes.push_back(&fragment);
    boxes.push_back(kit::bounds_of(fragment.ring).grown(Vec3{reach, reach, reach} * 0.5));
    add(fragment, diff.ground);
  }
  boost::disjoint_sets_with_storage<> together(changes.size());
  BoxTree(boxes).for_each_touching_pair(
      [&](std::size_t one, std::size_t other) { together.union_set(one, other); });
  std::map<std::size_t, ChangedPlace> places;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    ChangedPlace& place = places[together.find_set(i)];
    place.bounds.add(kit::bounds_of(changes[i]->ring));
    add(*changes[i], place);
  }
  for (const auto& [first, place] : places) diff.places.push_back(place);
  std::ranges::stable_sort(diff.places, std::greater(), &ChangedPlace::total);
}

void compare_links(const NavMesh& before, const NavMesh& after, MeshDiff& diff) {
  std::map<std::string, const Link*> old_links;
  for (const Link& link : before.links) old_links[link.name] = &link;
  for (const Link& link : after.links) {
    const auto old = old_links.extract(link.name);
    if (old.empty()) {
      diff.added_links.push_back(link.name);
    } else if (*old.mapped() != link) {
      diff.changed_links.push_back(link.name);
    }
  }
  for (const auto& [name, link] : old_links) diff.removed_links.push_back(name);
}

}  // namespace

MeshDiff diff_meshes(const NavMesh& before, const NavMesh& after, Snap link_snap) {
  const MeshIndex old_index(before, link_snap);
  const MeshIndex new_index(after, link_snap);
  MeshDiff diff{.fragments = overlay(old_index, new_index)};
  find_places(std::max(2 * after.agent.radius, after.grid.cell), diff);
  compare_links(before, after, diff);
  diff.disconnected =
      find_partings(diff.fragments, old_index, &Fragment::before, new_index, &Fragment::after);
  diff.connected =
      find_partings(diff.fragments, new_index, &Fragment::after, old_index, &Fragment::before);
  return diff;
}

}  // namespace navkiln
