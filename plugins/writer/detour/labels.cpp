#include "labels.hpp"

#include <bit>
#include <bitset>
#include <navkiln/error.hpp>
#include <set>

#include "shared/text/text.hpp"

namespace navkiln::detour {
namespace {

constexpr std::uint16_t walk_flag = 1;

// The area type that it had in Detour.
std::string own_area(const std::string& area, const Tags& tags) {
  return is_shut(area, tags) ? area.substr(shut_prefix.size()) : area;
}

std::set<std::string> own_areas(const NavMesh& mesh) {
  std::set<std::string> names(mesh.area_names.begin(), mesh.area_names.end());
  for (std::size_t i = 0; i < mesh.area_tags.size(); ++i) {
    if (is_shut(mesh.area_names[i], mesh.area_tags[i])) names.erase(mesh.area_names[i]);
  }
  for (const PolygonId id : mesh.polygons.ids()) {
    names.insert(own_area(mesh.area_name(id), mesh.tags(id)));
  }
  for (const Link& link : mesh.links) names.insert(own_area(link.area, link.tags));
  return names;
}

}  // namespace

Labeller::Labeller(const NavMesh& mesh, Numbers area_ids, Numbers flags)
    : mesh_(mesh), area_ids_(std::move(area_ids)), chosen_flags_(std::move(flags)) {
  number_areas();
  number_tags();
}

// An area type has the number that the user gave it, or that an import named it after. The others
// take the lowest free ones in the order of their names.
void Labeller::number_areas() {
  const std::set<std::string> names = own_areas(mesh_);
  std::bitset<area_count> taken;
  for (const auto& [name, id] : area_ids_) taken.set(id);
  for (std::size_t id = 0; id < area_count; ++id) {
    const std::string name = plain_area_name(id);
    if (!taken[id] && names.contains(name)) taken[id] = area_ids_.try_emplace(name, id).second;
  }
  std::size_t next = 1;
  for (const std::string& name : names) {
    if (area_ids_.contains(name)) continue;
    while (next < area_count && taken[next]) ++next;
    if (next == area_count) {
      throw Error("the mesh has " + std::to_string(names.size()) + " area types; Detour has 64",
                  "give several the same number in writer.detour.areas");
    }
    area_ids_[name] = next++;
  }
}

void Labeller::number_tags() {
  Tags tags;
  std::uint16_t taken = walk_flag;
  for (const PolygonId id : mesh_.polygons.ids()) {
    tags.insert(mesh_.tags(id).begin(), mesh_.tags(id).end());
    taken |= attribute_of(id);
  }
  for (const Link& link : mesh_.links) tags.insert(link.tags.begin(), link.tags.end());
  tags.erase(fixed_cost_tag);  // it is about costs, which are not in the file
  for (const auto& [tag, flag] : chosen_flags_) taken |= flag;
  for (const std::string& tag : tags) taken |= plain_flag(tag).value_or(0);

  for (const std::string& tag : tags) {
    if (chosen_flags_.contains(tag) || plain_flag(tag)) continue;
    if (taken == UINT16_MAX) {
      throw Error("none of Detour's 16 flags is left for the tag \"" + text::printable(tag) + "\"",
                  "give several tags the same flag in writer.detour.flags");
    }
    taken |= free_flags_[tag] = 1U << std::countr_one(taken);
  }
}

std::vector<Label> Labeller::of_polygons() const {
  std::vector<Label> labels;
  labels.reserve(mesh_.polygons.size());
  for (const PolygonId id : mesh_.polygons.ids()) {
    labels.push_back(label(mesh_.area_name(id), mesh_.tags(id), attribute_of(id)));
  }
  return labels;
}

std::uint16_t Labeller::attribute_of(PolygonId polygon) const {
  const auto flags = mesh_.attributes.find("flags");
  const double value = flags == mesh_.attributes.end() ? 0 : flags->second[polygon];
  return value >= 1 && value <= UINT16_MAX ? static_cast<std::uint16_t>(value) : 0;
}

// The attribute takes the place of tags such as "flag_8", so that a pass can clear a flag too.
Label Labeller::label(const std::string& area, const Tags& tags, std::uint16_t attribute) const {
  const auto id = static_cast<std::uint8_t>(area_ids_.at(own_area(area, tags)));
  if (attribute == 0 && tags.contains(no_flags_tag)) return {id, 0};
  std::uint16_t stated = attribute;
  std::uint16_t free = 0;
  for (const std::string& tag : tags) {
    if (const auto chosen = chosen_flags_.find(tag); chosen != chosen_flags_.end()) {
      stated |= chosen->second;
    } else if (const auto plain = plain_flag(tag)) {
      if (attribute == 0) stated |= *plain;
    } else if (tag != fixed_cost_tag) {
      free |= free_flags_.at(tag);
    }
  }
  return {id, static_cast<std::uint16_t>((stated == 0 ? walk_flag : stated) | free)};
}

}  // namespace navkiln::detour
