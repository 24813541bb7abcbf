#pragma once

#include <cstdint>
#include <navkiln/stages/reader.hpp>
#include <vector>

namespace navkiln::image {

// An image in shades of grey, top row first. Shades stay whole numbers, so that nothing is rounded
// before it meets a threshold.
struct Pixels {
  int width = 0;
  int height = 0;
  std::uint32_t white = 0;
  std::vector<std::uint32_t> shades;  // from 0 to `white`; of a colour, the sum of its channels
  std::vector<std::uint16_t> alphas;  // from 0 to `opaque`; empty if the image has none

  static constexpr std::uint16_t opaque = UINT16_MAX;

  [[nodiscard]] std::uint16_t alpha(std::size_t pixel) const {
    return alphas.empty() ? opaque : alphas[pixel];
  }
  // From 0 for black to 1 for white, or the other way round.
  [[nodiscard]] double lightness(std::size_t pixel, bool negate) const {
    return static_cast<double>(negate ? white - shades[pixel] : shades[pixel]) / white;
  }
};

bool is_png(std::string_view content);
bool is_pgm(std::string_view content);

// Goes by the content, whatever the file's name.
Pixels decode(const ReadRequest& file);

Pixels decode_pgm(const ReadRequest& file);

}  // namespace navkiln::image
