#include "hatching.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

namespace navkiln::pictures {

void hatch(std::span<const Spot> shape, std::size_t pattern, double spacing, Layer& lines) {
  constexpr double slant = std::numbers::sqrt2 / 2;
  constexpr std::array<Spot, 4> normals{{{slant, slant}, {slant, -slant}, {1, 0}, {0, 1}}};
  const Spot normal = normals[pattern % normals.size()];
  const auto level_of = [&](Spot spot) {
    return (spot.x * normal.x + spot.y * normal.y) / spacing;
  };
  const auto [low, high] = std::ranges::minmax(shape, {}, level_of);

  std::vector<Spot> line;
  for (auto level = std::lround(std::ceil(level_of(low)));
       static_cast<double>(level) < level_of(high); ++level) {
    line.clear();
    Spot a = shape.back();
    for (const Spot b : shape) {
      const double before = level_of(a) - static_cast<double>(level);
      const double after = level_of(b) - static_cast<double>(level);
      if ((before <= 0) != (after <= 0)) {
        const double share = before / (before - after);
        line.push_back({a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share});
      }
      a = b;
    }
    if (line.size() > 1) lines.add(line);
  }
}

}  // namespace navkiln::pictures
