#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/pictures/picture.hpp"

namespace navkiln::png {

// Paints layers into pixels. Edges are smoothed by 4 x 4 samples to a pixel.
class Canvas {
 public:
  Canvas(int width, int height, pictures::Colour background);

  void paint(const pictures::Layer& layer);

  // Row by row from the top.
  [[nodiscard]] const std::vector<pictures::Colour>& pixels() const { return pixels_; }

 private:
  void cover_convex(std::span<const pictures::Spot> shape);
  void cover_line(pictures::Spot a, pictures::Spot b, double radius);
  void cover_dot(pictures::Spot centre, double radius);
  void cover_run(int sample_row, double left, double right);

  int width_;
  int height_;
  std::vector<pictures::Colour> pixels_;
  std::vector<std::uint16_t> covered_;  // by the current layer: a bit for each sample
  std::vector<std::uint32_t> touched_;  // the pixels that have such a bit
};

}  // namespace navkiln::png
