#pragma once

#include <navkiln/nav_mesh.hpp>

#include "shared/detour/layout.hpp"
#include "shared/detour/names.hpp"

namespace navkiln::detour {

// Gives a mesh's area types Detour's numbers, and its tags Detour's flags.
class Labeller {
 public:
  // `area_ids` and `flags` are those that the user chose. Throws if Detour has too few of either.
  Labeller(const NavMesh& mesh, Numbers area_ids, Numbers flags);

  [[nodiscard]] std::vector<Label> of_polygons() const;
  [[nodiscard]] Label of(const Link& link) const { return label(link.area, link.tags, 0); }

 private:
  void number_areas();
  void number_tags();

  // A polygon's attribute "flags", or 0 if it has none that Detour can hold.
  [[nodiscard]] std::uint16_t attribute_of(PolygonId polygon) const;
  [[nodiscard]] Label label(const std::string& area, const Tags& tags,
                            std::uint16_t attribute) const;

  const NavMesh& mesh_;
  Numbers area_ids_;
  Numbers chosen_flags_;
  Numbers free_flags_;  // of the tags that neither the user nor their name gives one
};

}  // namespace navkiln::detour
