#include "mesh_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/error.hpp>

#include "for_each_edit.hpp"
#include "links.hpp"
#include "names.hpp"
#include "shapes.hpp"

namespace navkiln {
namespace {

bool is_positive(double number) { return number > 0 && number < infinity; }

// Each names the first field that is wrong, and says what it must be.
const char* fault_of(const shape::Box& box) {
  if (!is_finite(box.centre)) return "box.centre must be finite";
  if (!is_positive(box.size.x) || !is_positive(box.size.y) || !is_positive(box.size.z)) {
    return "box.size must be finite and above 0";
  }
  return std::isfinite(box.yaw) ? nullptr : "box.yaw must be finite";
}

const char* fault_of(const shape::Cylinder& cylinder) {
  if (!is_finite(cylinder.base)) return "cylinder.base must be finite";
  if (!is_positive(cylinder.radius)) return "cylinder.radius must be finite and above 0";
  return is_positive(cylinder.height) ? nullptr : "cylinder.height must be finite and above 0";
}

const char* fault_of(const shape::Prism& prism) {
  for (const auto& [x, other] : prism.outline) {
    if (!is_finite({x, other})) return "prism.outline must be finite";
  }
  if (!encloses_area(prism)) return "prism.outline must enclose some area";
  return is_positive(prism.top - prism.bottom) ? nullptr
                                               : "prism.top must be finite and above prism.bottom";
}

const char* fault_of(const shape::Link& link) {
  if (!is_finite(link.from)) return "link.from must be finite";
  if (!is_finite(link.to)) return "link.to must be finite";
  const double cost = link.cost.value_or(0);
  return cost == 0 || is_positive(cost) ? nullptr : "link.cost must be finite and not negative";
}

const char* fault_of(const shape::Geometry& geometry) {
  if (geometry.triangles.empty()) return "geometry.triangles must not be empty";
  if (!std::ranges::all_of(geometry.vertices, is_finite)) return "geometry.vertices must be finite";
  for (const auto& triangle : geometry.triangles) {
    if (std::ranges::max(triangle) < geometry.vertices.size()) continue;
    return "geometry.triangles must count the vertices from 0, and name no others";
  }
  return nullptr;
}

Edit mesh_edit(const WorldEdit& edit, Frame frame, const Names& agents) {
  if (edit.name.empty()) throw Error("an edit has no name", "name it, so that it can be removed");
  if (!edit.shape) return Removal{edit.name};
  if (const char* fault = std::visit([](const auto& any) { return fault_of(any); }, *edit.shape)) {
    throw Error(fmt::format("the edit \"{}\": {}", edit.name, fault), "nothing was changed");
  }
  if (edit.tags.contains("")) {
    throw Error(fmt::format("the edit \"{}\" has an empty tag", edit.name), "give each a name");
  }
  if (is_geometry(edit)) {
    if (edit.tags.empty()) return Removal{edit.name, true};
    throw Error(fmt::format("the edit \"{}\": geometry takes no tags", edit.name),
                "add a box or a prism with the tags round it");
  }
  if (const auto* given = std::get_if<shape::Link>(&*edit.shape)) {
    Link link = link_of(*given, frame);
    link.name = edit.name;
    if (!edit.area.empty()) link.area = edit.area;
    link.tags = edit.tags;
    require_known_agents(link, agents);
    return link;
  }
  Volume volume = volume_of(*edit.shape, frame);
  volume.name = edit.name;
  volume.area = edit.area;
  volume.tags = edit.tags;
  return volume;
}

}  // namespace

Names areas_of(std::span<const WorldEdit> edits) {
  Names areas;
  for (const WorldEdit& edit : edits) add_new(areas, {edit.area});
  return areas;
}

std::vector<Edit> mesh_edits(std::span<const WorldEdit> edits, Frame frame, const Names& agents) {
  std::vector<Edit> converted;
  converted.reserve(edits.size());
  for_each_edit(
      edits, [&](const WorldEdit& edit) { converted.push_back(mesh_edit(edit, frame, agents)); });
  return converted;
}

}  // namespace navkiln
