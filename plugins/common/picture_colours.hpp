#pragma once

#include <navkiln/nav_mesh.hpp>
#include <vector>

#include "common/picture_legend.hpp"
#include "common/picture_slices.hpp"
#include "common/picture_style.hpp"

namespace navkiln::kit {

// Chooses the colour of each piece of a mesh, and explains it.
class MeshColours {
 public:
  MeshColours(const NavMesh& mesh, const SlicedMesh& sliced, Colouring colouring,
              const Diagram* diagram);

  [[nodiscard]] Colour of(PolygonId polygon, std::size_t slice) const;
  [[nodiscard]] std::vector<LegendEntry> legend() const;

  // Whether a diagram shows it as the work of its step.
  [[nodiscard]] bool stands_out(PolygonId polygon) const;

 private:
  [[nodiscard]] double height_share(std::size_t slice) const;

  const NavMesh& mesh_;
  const SlicedMesh& sliced_;
  const Diagram* diagram_;  // may be null
  Colouring colouring_;
  std::vector<Area> areas_;  // those in use
};

}  // namespace navkiln::kit
