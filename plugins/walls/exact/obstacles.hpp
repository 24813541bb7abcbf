#pragma once

#include <deque>

#include "barrier.hpp"
#include "candidates.hpp"
#include "ground.hpp"

namespace navkiln::walls {

// Returns the faces that look up near a floor, and adds all that may be at the body's height over
// one to the candidates.
Array<Face> sift_triangles(const TrimRequest& request, const Body& body, const FloorGroups& groups,
                           Candidates& candidates, Memory* memory);

// The parts of faces that are at the body's height over a floor, but for ground that can be walked
// up.
class Obstacles {
 public:
  Obstacles(const TrimRequest& request, const Body& body, const FloorGroups& groups,
            const Ground& ground, Memory* memory);

  // Appends the part of one of the request's triangles, if there is one.
  void meet(std::uint32_t triangle, FloorId floor, Array<Contact>& contacts);

 private:
  // The heights between which a face is in the way. Both planes may be tilted, and then have those
  // heights at the tile's corner.
  struct Band {
    double bottom = 0;
    double top = 0;
    kit::Vec2 tilt;
  };

  // A triangle that some floor has met. The next one mostly asks for the same part.
  struct Obstacle {
    std::array<Vec3, 3> corners;
    double low = 0;
    double high = 0;
    Lie lie = Lie::wall;
    bool is_upright = false;
    bool leans = false;     // towards the agent or away, more steeply than a floor
    bool is_cliff = false;  // steep, and too high or wide to be stepped over
    double step = 0;        // how far up it the feet get
    kit::Vec2 gradient;     // unless it is upright
    Band band{infinity, -infinity};
    Barrier part;  // within `band`

    [[nodiscard]] Face face() const { return {corners, gradient, lie}; }

    // Whether its plane passes through the band within `reach` of a point.
    [[nodiscard]] bool may_reach(const Band& wanted, kit::Vec2 point, double reach) const;

    // Nothing if it does not reach into the band.
    const Barrier* part_in(Band wanted);
  };

  Obstacle& obstacle_of(std::uint32_t triangle);
  [[nodiscard]] Band band_over(FloorId floor, const Obstacle& obstacle);
  [[nodiscard]] Band band_along(const Face& tread, const Obstacle& obstacle) const;
  [[nodiscard]] const std::optional<Ground::Top>& tread_of(FloorId floor);
  [[nodiscard]] bool stands_on(const Face& face, FloorId floor);
  [[nodiscard]] double walk_up(FloorId floor, kit::Vec2 target, Lie steepest) const;
  [[nodiscard]] double one_step_up(FloorId floor, const Contact& contact, double limit) const;

  const TrimRequest& request_;
  const OpenField& field_;
  const Body& body_;
  const FloorGroups& groups_;
  const Ground& ground_;
  Array<Obstacle*> of_triangle_;
  std::pmr::deque<Obstacle> obstacles_;  // contacts point into it
  FloorId probed_;                       // the last floor whose tread was sought
  std::optional<Ground::Top> tread_;
  bool stairs_reach_the_head_;  // within the radius
};

}  // namespace navkiln::walls
