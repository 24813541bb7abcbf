#pragma once

#include "brinks.hpp"
#include "obstacles.hpp"

namespace navkiln::walls {

// All that may keep the agent from a tile's floors: obstacles, brinks, holes and the sides of
// cells.
class Barriers {
 public:
  Barriers(const TrimRequest& request, const Body& body, const FloorGroups& groups, Memory* memory);

  // For a link that is missing for no reason that the triangles give: a filter took the floor
  // beyond, or the level is a 2D map.
  void add_missing_links_of(FloorId floor);

  [[nodiscard]] Candidates& candidates() { return candidates_; }
  [[nodiscard]] Ground take_ground() && { return std::move(ground_); }

  // Appends what a candidate truly is to a floor. Returns false if it is nothing to any floor.
  bool meet(const Candidate& candidate, FloorId floor, Array<Contact>& contacts);

 private:
  void add_holes();
  void add_segment(Vec3 from, Vec3 to, double low, double high, double radius);

  const TrimRequest& request_;
  const Body& body_;
  Candidates candidates_;
  Ground ground_;
  Obstacles obstacles_;
  Brinks brinks_;
  Array<Barrier> segments_;
};

}  // namespace navkiln::walls
