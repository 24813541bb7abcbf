#pragma once

#include <navkiln/stages/detail.hpp>

namespace navkiln::delaunay {

// Reads the height of the ground. It walks from each place to the next, and so keeps to its storey.
class GroundProbe {
 public:
  GroundProbe(const DetailRequest& request, const Vertex& start);

  // The way there must be a straight line over the surface.
  double height_at(double x, double z);

 private:
  void move_to(int x, int z);
  void step(Side side);
  void stand_on(FloorId floor);
  [[nodiscard]] FloorId floor_near(int x, int z, std::int32_t reach) const;

  const DetailRequest* request_;
  int x_;
  int z_;
  FloorId floor_;           // `no_floor` where a simplified wall overhangs the field
  std::int32_t height_;     // of the last floor that it stood on
  std::int32_t reach_ = 0;  // how far the ground may have moved from that since
};

}  // namespace navkiln::delaunay
