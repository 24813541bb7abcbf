#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/picture.hpp"

namespace navkiln::png {

// Paints layers into pixels. Edges are smoothed by 4 x 4 samples to a pixel.
class Canvas {
 public:
  Canvas(int width, int height, kit::Colour background);

  void paint(const kit::Layer& layer);

  // Row by row from the top.
  [[nodiscard]] const std::vector<kit::Colour>& pixels() const { return pixels_; }

 private:
  void cover_convex(std::span<const kit::Spot> shape);
  void cover_line(kit::Spot a, kit::Spot b, double radius);
  void cover_dot(kit::Spot centre, double radius);
  void cover_run(int sample_row, double left, double right);

  int width_;
  int height_;
  std::vector<kit::Colour> pixels_;
  std::vector<std::uint16_t> covered_;  // by the current layer: a bit for each sample
  std::vector<std::uint32_t> touched_;  // the pixels that have such a bit
};

}  // namespace navkiln::png
