#pragma once

#include <cstdint>
#include <navkiln/parameters.hpp>
#include <vector>

namespace navkiln::pictures {

enum class Colouring : std::uint8_t { automatic, height, island, area, polygon };

// How a mesh is drawn: the parameters that all picture writers share.
struct PictureStyle {
  static std::vector<Parameter> schema();
  explicit PictureStyle(const Parameters& parameters);

  int size;
  Colouring colouring;
  bool oblique;
  double yaw;  // in degrees
  double pitch;
  double min_height;
  double max_height;
  bool legend;
};

}  // namespace navkiln::pictures
