#include "query_inputs.hpp"

#include <fmt/core.h>

#include <navkiln/map_turn.hpp>
#include <navkiln/query_file.hpp>

#include "flat_height.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

Vec3 parse_point(std::string_view option, const std::string& text, const World& world) {
  const std::vector<double> numbers = parse_numbers(text).value_or(std::vector<double>{});
  if (numbers.size() == 3) return {numbers[0], numbers[1], numbers[2]};
  if (numbers.size() != 2) {
    throw Error(fmt::format("{} {}: this is not a point", option, text),
                fmt::format("write three finite numbers, like {} -3,0,2.5", option));
  }
  const bool y_is_up = world.frame().up == Frame::Up::y;
  const auto height = height_if_flat(world.mesh());
  if (!height) {
    throw Error(
        fmt::format("{} {}: this mesh is not flat, so a point needs a height", option, text),
        fmt::format("write X,Y,Z, where {} is up", y_is_up ? "Y" : "Z"));
  }
  return GroundPlane{world.frame(), *height}.point(numbers[0], numbers[1]);
}

Tags parse_tags(std::string_view option, const std::vector<std::string>& lists) {
  Tags tags;
  for (const std::string& list : lists) {
    for (const std::string_view tag : split_at_commas(list)) {
      if (tag.empty()) {
        throw Error(
            fmt::format("{} \"{}\": a tag is empty", option, list),
            fmt::format("write names with commas between them, like {} locked,fire", option));
      }
      tags.emplace(tag);
    }
  }
  return tags;
}

}  // namespace

std::vector<PathQuery> queries_of(const Arguments& arguments, const World& world) {
  const GroundPlane ground{world.frame(), height_if_flat(world.mesh()).value_or(0)};
  std::vector<PathQuery> queries =
      arguments.queries ? read_queries(*arguments.queries, ground)
                        : std::vector{PathQuery{parse_point("--from", *arguments.from, world),
                                                parse_point("--to", *arguments.to, world)}};
  if (arguments.cell_centres) {
    const Frame frame = world.frame();
    const Vec3 half = GroundPlane{frame}.point(0.5, 0.5) * world.mesh().grid.cell;
    const Vec3 shift = frame.to_level(MapTurn({}, world.mesh().grid_yaw)(frame.from_level(half)));
    for (PathQuery& query : queries) {
      query.from = query.from + shift;
      query.to = query.to + shift;
    }
  }
  return queries;
}

PathOptions options_of(const Arguments& arguments) {
  PathOptions options{.partial = arguments.partial,
                      .follow_ground = arguments.follow_ground,
                      .polygons = arguments.polygons,
                      .trace = arguments.trace,
                      .avoid = parse_tags("--avoid", arguments.avoid),
                      .require = parse_tags("--require", arguments.require)};
  if (arguments.budget >= 0) options.budget = arguments.budget;
  if (!arguments.snap) return options;
  const auto reach = parse_numbers(*arguments.snap);
  if (!reach || reach->size() != 2 || reach->front() < 0 || reach->back() < 0) {
    throw Error(fmt::format("--snap {}: this is not two distances", *arguments.snap),
                "write how far an end may be from the mesh, across and in height, like --snap 2,4");
  }
  options.snap = Snap{reach->front(), reach->back()};
  return options;
}

}  // namespace navkiln::cli
