#include "common/picture_colours.hpp"

#include <algorithm>
#include <set>

#include "common/picture_palette.hpp"
#include "common/text.hpp"

namespace navkiln::kit {
namespace {

constexpr double level_floor = 0.35;  // where a flat level lies on the scale of heights

// In the order of `Diagram::Role`, without the plain floor.
constexpr std::array<std::pair<const char*, Colour>, 4> roles{{{"too steep", {150, 150, 156}},
                                                               {"removed", {226, 32, 44}},
                                                               {"added", {16, 150, 56}},
                                                               {"changed", {250, 150, 10}}}};

}  // namespace

MeshColours::MeshColours(const NavMesh& mesh, const SlicedMesh& sliced, Colouring colouring,
                         const Diagram* diagram)
    : mesh_(mesh), sliced_(sliced), diagram_(diagram), colouring_(colouring) {
  std::set<Area> used;
  for (const Polygon& polygon : mesh.polygons) used.insert(polygon.area);
  areas_.assign(used.begin(), used.end());
  if (colouring == Colouring::automatic) {
    colouring_ = areas_.size() > 1 ? Colouring::area : Colouring::height;
  }
}

// A level that is lower than its agent uses only the middle of the scale, so that a kerb does not
// look like a cliff.
double MeshColours::height_share(std::size_t slice) const {
  const double range = sliced_.high - sliced_.low;
  if (range == 0) return level_floor;
  const double share = static_cast<double>(slice) / static_cast<double>(sliced_.slices.size() - 1);
  return level_floor + (share - level_floor) * range / std::max(range, mesh_.agent.height);
}

bool MeshColours::stands_out(PolygonId polygon) const {
  return diagram_ != nullptr && diagram_->faces[polygon].role > Diagram::Role::steep;
}

Colour MeshColours::of(PolygonId polygon, std::size_t slice) const {
  if (diagram_ != nullptr) {
    const auto [role, group] = diagram_->faces[polygon];
    if (role != Diagram::Role::floor) return roles[static_cast<std::size_t>(role) - 1].second;
    if (group != 0) return palette::of_category(group);
  }
  const double share = height_share(slice);
  if (colouring_ == Colouring::height) return palette::of_height(share);
  std::size_t category = polygon.value;
  if (colouring_ == Colouring::island) category = mesh_.polygons[polygon].island.value;
  if (colouring_ == Colouring::area) {
    category = static_cast<std::size_t>(mesh_.polygons[polygon].area);
  }
  const double lighter = (share - level_floor) * (share > level_floor ? 0.7 : 0.3);
  return palette::mix(palette::of_category(category), lighter > 0 ? palette::white : palette::ink,
                      std::abs(lighter));
}

std::vector<LegendEntry> MeshColours::legend() const {
  std::vector<LegendEntry> entries;
  if (diagram_ != nullptr) {
    std::set<Diagram::Role> used;
    for (const Diagram::Face& face : diagram_->faces) {
      if (face.group != 0) return {};
      if (face.role != Diagram::Role::floor) used.insert(face.role);
    }
    for (const Diagram::Role role : used) {
      const auto& [name, colour] = roles[static_cast<std::size_t>(role) - 1];
      entries.push_back({.colours = {colour}, .after = name});
    }
  }
  if (colouring_ == Colouring::area) {
    for (const Area area : areas_) {
      const auto index = static_cast<std::size_t>(area);
      entries.push_back(
          {.colours = {palette::of_category(index)}, .after = mesh_.area_names[index]});
    }
  }
  const std::string low = rounded(sliced_.low, 2);
  const std::string high = rounded(sliced_.high, 2);
  if (colouring_ == Colouring::height && low != high) {
    constexpr std::size_t steps = 32;
    LegendEntry& scale = entries.emplace_back(LegendEntry{"height " + low, {}, high});
    for (std::size_t i = 0; i <= steps; ++i) {
      scale.colours.push_back(
          palette::of_height(height_share(i * (sliced_.slices.size() - 1) / steps)));
    }
  }
  return entries;
}

}  // namespace navkiln::kit
