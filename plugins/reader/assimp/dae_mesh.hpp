#pragma once

#include <map>
#include <string>
#include <vector>

#include "dae_file.hpp"
#include "holes.hpp"
#include "nodes.hpp"

namespace navkiln::models {

// Reads the faces of <mesh> elements.
class DaeMeshes {
 public:
  DaeMeshes(const DaeFile& file, Budget& budget) : file_(file), budget_(budget) {}

  // `symbols` gets the name by which an instance binds a material to each slot.
  Scene faces_of(Element mesh, std::vector<std::string>& symbols);

 private:
  // How the numbers of a <p> lead to positions.
  struct Layout {
    std::size_t per_corner = 1;
    std::size_t offset = 0;  // of the vertex's index, within a corner
    const std::vector<Vec3>* positions = nullptr;
  };

  [[nodiscard]] Element local(Element mesh, Element input, const char* kind) const;
  const std::vector<Vec3>& positions_in(Element source);
  Layout layout_of(Element mesh, Element primitives);
  [[nodiscard]] Ring corners_in(Element list, const Layout& layout) const;

  template <class Add>
  void read_list(Element primitives, const Layout& layout, const Add& add) const;
  template <class Add>
  void read_each(Element primitives, const Layout& layout, const Add& add) const;

  const DaeFile& file_;
  Budget& budget_;
  std::map<Element, std::vector<double>> arrays_;
  std::map<Element, std::vector<Vec3>> positions_;  // by <source>
};

}  // namespace navkiln::models
