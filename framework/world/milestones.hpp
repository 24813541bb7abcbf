#pragma once

#include <cstddef>
#include <navkiln/queries.hpp>

#include "editor.hpp"

namespace navkiln {

// How much an edit changes what ways cost, in polygons of the original. An obstacle or a ban weighs
// nothing, since it only makes ways dearer than a planner has reckoned.
std::size_t terrain_weight(const Edit& edit, const MeshVersion& original, const Costs& costs);

// Picks the versions for which a planner may prepare again. It goes by the edits alone, so no
// answer depends on which versions were queried. Weight counts when it first rises to a new high,
// so small things that move, or come and go, soon make no more milestones.
class Milestones {
 public:
  explicit Milestones(const NavMesh& original);

  void add(std::size_t weight) {
    in_force_ += weight;
    gained_ += weight;
  }
  void change(std::size_t old_weight, std::size_t weight) { in_force_ += weight - old_weight; }

  // Whether the list of edits that ends here makes one.
  bool end_list();

 private:
  std::size_t stride_;
  std::size_t in_force_ = 0;
  std::size_t at_last_ = 0;
  std::size_t gained_ = 0;  // by this list
};

}  // namespace navkiln
