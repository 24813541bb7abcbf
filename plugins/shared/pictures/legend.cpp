#include "legend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "palette.hpp"
#include "shared/text/text.hpp"

namespace navkiln::pictures {
namespace {

constexpr int most_rows = 4;

// All lengths here are in text sizes.
constexpr double row_height = 1.6;
constexpr double gap = 0.5;

double width_of(const std::string& text) {
  return text.empty() ? 0 : static_cast<double>(text.size()) * Label::letter_width + gap;
}

double strip_width(const LegendEntry& entry) { return entry.colours.size() > 1 ? 8 : 1; }

double width_of(const LegendEntry& entry) {
  return width_of(entry.before) + strip_width(entry) + gap + width_of(entry.after);
}

void draw_entry(Picture& legend, const LegendEntry& entry, Spot start, double size) {
  const auto write = [&](const std::string& text) {
    if (!text.empty()) legend.labels.push_back({start, size, palette::ink, text::printable(text)});
    start.x += width_of(text) * size;
  };
  write(entry.before);
  const double end = start.x + strip_width(entry) * size;
  const double top = start.y - size / 2;
  for (const Colour colour : entry.colours) {
    Layer& layer = legend.layers.emplace_back(Layer{.colour = colour});
    layer.add(std::array<Spot, 4>{
        {{start.x, top}, {end, top}, {end, top + size}, {start.x, top + size}}});
    start.x += strip_width(entry) * size / static_cast<double>(entry.colours.size());
  }
  start.x = end + gap * size;
  write(entry.after);
}

}  // namespace

Picture draw_legend(const std::vector<LegendEntry>& entries, double width, double text_size) {
  Picture legend;
  double x = 0;
  int row = 0;
  for (std::size_t i = 0; i < entries.size() && row < most_rows; ++i) {
    if (x > 0 && x + width_of(entries[i]) * text_size > width) {
      x = 0;
      ++row;
    }
    const LegendEntry entry =
        row < most_rows ? entries[i]
                        : LegendEntry{"and " + std::to_string(entries.size() - i) + " more"};
    draw_entry(legend, entry, {x, (row + 0.5) * row_height * text_size}, text_size);
    x += (width_of(entry) + gap) * text_size;
    legend.width = std::max(legend.width, static_cast<int>(std::min(x, width)));
    legend.height = static_cast<int>(std::ceil((row + 1) * row_height * text_size));
  }
  return legend;
}

void paste(Picture& picture, Picture part, Spot corner) {
  const auto move = [corner](Spot& spot) { spot = {spot.x + corner.x, spot.y + corner.y}; };
  for (Layer& layer : part.layers) {
    for (Spot& spot : layer.spots) move(spot);
    picture.layers.push_back(std::move(layer));
  }
  for (Label& label : part.labels) {
    move(label.start);
    picture.labels.push_back(std::move(label));
  }
}

}  // namespace navkiln::pictures
