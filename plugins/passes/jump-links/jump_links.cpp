#include <fmt/core.h>

#include "leaps.hpp"

namespace navkiln::jumps {
namespace {

Parameter length_parameter(const char* name, double value, const char* help, double min = 0) {
  return {.name = name,
          .default_value = value,
          .min = min,
          .max = 1e6,
          .unit = "level units",
          .help = help};
}

// By where it is, to about a cell, so that a change elsewhere in the level renames nothing.
std::string name_of(const Leap& leap, const PassRequest& request) {
  double scale = 1;
  while (1 / scale > request.mesh.grid.cell) scale *= 10;
  const auto text = [&](const MeshPoint& end) {
    const Vec3 point = request.frame.to_level(end.position) * scale;
    const auto rounded = [&](double value) { return std::round(value) / scale + 0.0; };
    return fmt::format("{},{},{}", rounded(point.x), rounded(point.y), rounded(point.z));
  };
  return fmt::format("{} {} to {}", leap.both_ways ? "jump" : "drop", text(leap.from),
                     text(leap.to));
}

class JumpLinks final : public Pass {
 public:
  static PluginInfo describe() {
    return {
        .name = "jump-links",
        .summary = "Links ledges to the ground below and across short gaps, where the way is clear",
        .parameters = {
            length_parameter("max_drop", 4, "The longest fall of a one-way drop"),
            length_parameter("max_gap", 2, "The widest gap, from brink to brink"),
            length_parameter("max_rise", 0.6,
                             "The most by which a two-way jump's ends differ in height"),
            length_parameter("lift", 0.5,
                             "The headroom that a jump needs beyond the agent's height"),
            length_parameter("spacing", 3, "The least distance between links that do the same",
                             0.001),
            {.name = "min_detour",
             .default_value = 3.0,
             .min = 0,
             .max = 1000,
             .help = "A link is made only if the walk is at least this many times as long"},
            {.name = "drop_area",
             .default_value = std::string("drop"),
             .help = "The area type of drops"},
            {.name = "jump_area",
             .default_value = std::string("jump"),
             .help = "The area type of jumps"}}};
  }

  explicit JumpLinks(const Parameters& parameters)
      : limits_{parameters.number("max_drop"), parameters.number("max_gap"),
                parameters.number("max_rise"), parameters.number("lift"),
                parameters.number("spacing"),  parameters.number("min_detour")},
        drop_area_(parameters.text("drop_area")),
        jump_area_(parameters.text("jump_area")) {
    if (drop_area_.empty() || jump_area_.empty()) {
      throw Error("passes.jump-links: drop_area or jump_area is empty",
                  "name an area type, such as \"ground\"");
    }
  }

  MeshChanges run(const PassRequest& request, Context& context) const override {
    if (request.scene.triangles.empty()) {
      context.warn(
          "jump-links adds no link: an imported mesh or a 2D map does not tell a gap from a wall\n"
          "bake the 3D level, or list the links in [[links]]");
      return {};
    }
    MeshChanges changes{.area_types = {drop_area_, jump_area_}};
    int drops = 0;
    int jumps = 0;
    for (const Leap& leap : find_leaps(request, limits_, context)) {
      ++(leap.both_ways ? jumps : drops);
      changes.links.push_back({.name = name_of(leap, request),
                               .from = leap.from.position,
                               .to = leap.to.position,
                               .both_ways = leap.both_ways,
                               .area = leap.both_ways ? jump_area_ : drop_area_,
                               .blockable = true});
    }
    context.count("drops", drops);
    context.count("jumps", jumps);
    return changes;
  }

 private:
  Limits limits_;
  std::string drop_area_;
  std::string jump_area_;
};

}  // namespace
}  // namespace navkiln::jumps

NAVKILN_PLUGIN(navkiln::jumps::JumpLinks)
