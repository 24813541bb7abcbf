#include <fmt/core.h>

#include <algorithm>
#include <navkiln/error.hpp>
#include <numbers>

#include "builder.hpp"
#include "levels.hpp"
#include "random.hpp"

namespace navkiln::levels {
namespace {

constexpr double pillar_height = 3;
constexpr int tries_per_pillar = 1000;

// A circle on the ground that holds a pillar and all that it denies the widest agent.
struct Plot {
  Vec3 centre;
  double radius = 0;
};

Plot find_free_plot(double radius, double size, const std::vector<Plot>& taken, Random& random) {
  const double margin = radius + PillarField::largest_radius;
  for (int attempt = 0; attempt < tries_per_pillar && 2 * margin < size; ++attempt) {
    const Vec3 centre{random.between(margin, size - margin), 0,
                      random.between(margin, size - margin)};
    const auto overlaps = [&](const Plot& other) {
      return ground_distance(centre, other.centre) < radius + other.radius;
    };
    if (std::none_of(taken.begin(), taken.end(), overlaps)) return {centre, radius};
  }
  throw Error(fmt::format("a floor of size {} has no room for pillar {}", size, taken.size() + 1),
              "ask for a larger floor, or fewer pillars");
}

}  // namespace

// Steiner's formula: a convex shape grown by r covers area + perimeter × r + π r².
double PillarField::free_area(double radius) const {
  double area = (size - 2 * radius) * (size - 2 * radius);
  for (const std::vector<Vec3>& outline : pillars) {
    area -= std::numbers::pi * radius * radius;
    Vec3 from = outline.back();
    for (const Vec3 to : outline) {
      area -= turn(outline.front(), from, to) / 2 + ground_distance(from, to) * radius;
      from = to;
    }
  }
  return area;
}

PillarField pillar_field(double size, int count, std::uint64_t seed) {
  Random random(seed);
  Builder builder;
  PillarField field{.size = size};
  builder.part("floor");
  builder.floor({0, 0, size, size});

  builder.part("pillars");
  std::vector<Plot> plots;
  for (int i = 0; i < count; ++i) {
    const Vec3 extent{random.between(0.6, 2.4), pillar_height, random.between(0.6, 2.4)};
    const double reach = ground_distance({}, extent) / 2 + PillarField::largest_radius;
    plots.push_back(find_free_plot(reach, size, plots, random));
    std::vector<Vec3> outline = box_top(plots.back().centre, extent, random.between(0, 180));
    builder.slab(outline, pillar_height);
    for (Vec3& corner : outline) corner = rounded({corner.x, 0, corner.z});
    field.pillars.push_back(outline);
  }
  field.scene = builder.finish();
  return field;
}

}  // namespace navkiln::levels
