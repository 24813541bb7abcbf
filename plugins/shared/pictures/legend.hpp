#pragma once

#include <string>
#include <vector>

#include "picture.hpp"

namespace navkiln::pictures {

// A strip of colours, with text on either side.
struct LegendEntry {
  std::string before;
  std::vector<Colour> colours;
  std::string after;
};

// Lays entries out in rows of at most `width`, from the top left corner, in a picture just large
// enough. Those that do not fit in a few rows are counted instead.
Picture draw_legend(const std::vector<LegendEntry>& entries, double width, double text_size);

// Draws `part` on `picture`, with its top left corner at `corner`.
void paste(Picture& picture, Picture part, Spot corner);

}  // namespace navkiln::pictures
