#include "support/cases.hpp"

#include <fmt/core.h>

#include <navkiln/bake.hpp>
#include <navkiln/error.hpp>
#include <nlohmann/json.hpp>

#include "support/files.hpp"

namespace navkiln::test {
namespace {

using nlohmann::json;
using Failures = std::vector<std::string>;

Vec3 point_of(const json& point) { return {point.at(0), point.at(1), point.at(2)}; }
PathQuery ends_of(const json& route) {
  return {point_of(route.at("from")), point_of(route.at("to"))};
}

Case case_of(const json& entry, const std::filesystem::path& folder) {
  const auto list = [&](const char* key) { return entry.value(key, json::array()); };
  Case read{.level = folder / entry.at("level").get<std::string>()};
  read.name = read.level.stem().string();
  const json settings = entry.value("settings", json::object());
  for (const auto& setting : settings.items()) {
    read.settings.push_back(setting.key() + "=" + setting.value().dump());
  }
  for (const json& point : list("walkable")) read.walkable.push_back(point_of(point));
  for (const json& point : list("blocked")) read.blocked.push_back(point_of(point));
  for (const json& route : list("routes")) {
    read.routes.push_back({ends_of(route), route.at("length").at(0), route.at("length").at(1)});
  }
  for (const json& route : list("no_routes")) read.no_routes.push_back(ends_of(route));
  return read;
}

std::string text(Vec3 point) { return fmt::format("({}, {}, {})", point.x, point.y, point.z); }
std::string text(const PathQuery& ends) {
  return fmt::format("the route from {} to {}", text(ends.from), text(ends.to));
}

void check_points(const Case& level_case, const World& world, const levels::Placement& place,
                  Failures& failures) {
  for (const Vec3 point : level_case.walkable) {
    if (!is_walkable(world, place(point))) failures.push_back(text(point) + " is not walkable");
  }
  for (const Vec3 point : level_case.blocked) {
    if (is_walkable(world, place(point))) failures.push_back(text(point) + " is not blocked");
  }
}

void check_routes(const Case& level_case, const World& world, const levels::Placement& place,
                  Failures& failures) {
  for (const auto& [ends, shortest, longest] : level_case.routes) {
    const Path path = world.find_path(place(ends.from), place(ends.to));
    if (!path) {
      failures.push_back(fmt::format("{} is {}", text(ends), to_string(path.status)));
    } else if (!(path.length >= shortest && path.length <= longest)) {
      failures.push_back(fmt::format("{} is {:.4f} long, not {} to {}", text(ends), path.length,
                                     shortest, longest));
    }
  }
  for (const PathQuery& ends : level_case.no_routes) {
    const PathStatus status = world.find_path(place(ends.from), place(ends.to)).status;
    const bool has_no_floor = level_case.needs_exact_walls && status == PathStatus::off_mesh;
    if (status != PathStatus::unreachable && !has_no_floor) {
      failures.push_back(fmt::format("{} is {}, not unreachable", text(ends), to_string(status)));
    }
  }
}

}  // namespace

std::vector<Case> read_cases() {
  const std::filesystem::path folder = source_dir() / "tests" / "cases";
  std::vector<Case> cases;
  for (const std::filesystem::path& each : {folder, folder / "true-space"}) {
    for (const json& entry : json::parse(read_text(each / "cases.json"))) {
      cases.push_back(case_of(entry, each));
      cases.back().needs_exact_walls = each != folder;
    }
  }
  return cases;
}

bool is_walkable(const World& world, Vec3 point) {
  return world.nearest(point, {.snap = Snap{.across = 1e-6, .height = 0.35}}).has_value();
}

Failures check_case(const Case& level_case, Config config, const Variation& variation) {
  try {
    for (const std::string& setting : level_case.settings) config.set(setting);
    Scene scene = levels::placed(read_scene({level_case.level}, config), variation.placement);
    if (variation.shuffle_seed) scene = levels::shuffled(std::move(scene), *variation.shuffle_seed);

    const World world(bake_scene(scene, config, {.threads = 1, .check = true}).meshes, config);
    Failures failures = validate(world.mesh());
    check_points(level_case, world, variation.placement, failures);
    check_routes(level_case, world, variation.placement, failures);
    return failures;
  } catch (const Error& error) {
    return {error.what()};
  }
}

}  // namespace navkiln::test
