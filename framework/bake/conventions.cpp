#include "conventions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "config_data.hpp"
#include "sections.hpp"
#include "toml_text.hpp"

namespace navkiln {
namespace {

// What a scene declares once it has been converted.
constexpr Convention converted{.up = '*', .metres = -1};

bool sets(const Config& config, std::string_view key) {
  return ConfigData::of(config).root.table("input").find(key) != nullptr;
}

char up_of(Convention declared) { return declared.up == 0 ? 'y' : declared.up; }

double metres_of(Convention declared) { return declared.metres > 0 ? declared.metres : 1; }

// A capital is the negative direction. Each is a rotation, so floors keep their winding.
Vec3 with_y_up(Vec3 point, char up) {
  switch (up) {
    case 'x':
      return {-point.y, point.x, point.z};
    case 'X':
      return {point.y, -point.x, point.z};
    case 'Y':
      return {point.x, -point.y, -point.z};
    case 'z':
      return {point.x, point.z, -point.y};
    case 'Z':
      return {point.x, -point.z, point.y};
    default:
      return point;
  }
}

std::string axis_name(char up) {
  return up >= 'a' ? std::string(1, up) : fmt::format("-{:c}", up - 'A' + 'a');
}

void convert(Scene& scene, char up, double scale) {
  const auto move = [&](Vec3& point) { point = with_y_up(point * scale, up); };
  std::ranges::for_each(scene.vertices, move);
  for (Volume& volume : scene.volumes) {
    std::ranges::for_each(volume.outline, move);
    for (double* size : {&volume.radius, &volume.bottom, &volume.top}) *size *= scale;
  }
  for (Link& link : scene.links) {
    move(link.from);
    move(link.to);
    if (link.cost) *link.cost *= scale;
  }
}

void comment_out(std::string& toml, const std::string& key) {
  const std::size_t start = toml.find("\n" + key + " = ", toml.find("[input]")) + 1;
  toml.replace(start, toml.find('\n', start) - start,
               fmt::format("# {} is unset: each file's own applies", key));
}

}  // namespace

Conversion conversion_for(std::span<const Convention> declared, const Config& config) {
  const auto differ = [&](auto property) {
    return std::ranges::any_of(
        declared, [&](Convention each) { return property(each) != property(declared.front()); });
  };
  const char first_up = up_of(declared.front());
  return {!sets(config, "up") && (differ(up_of) || (first_up != 'y' && first_up != 'z')),
          !sets(config, "scale") && differ(metres_of)};
}

void Conversion::apply(Scene& scene) const {
  if (!turns && !scales) return;
  Convention& declared = scene.convention;
  convert(scene, turns ? up_of(declared) : 'y', scales ? metres_of(declared) : 1);
  if (turns) declared.up = converted.up;
  if (scales) declared.metres = converted.metres;
}

void unify_conventions(std::span<Scene> scenes, const Config& config) {
  std::vector<Convention> declared;
  for (const Scene& scene : scenes) declared.push_back(scene.convention);
  const Conversion conversion = conversion_for(declared, config);
  for (Scene& scene : scenes) conversion.apply(scene);
}

Config with_convention(Config config, Convention declared) {
  if (declared.up == 'z' && !sets(config, "up")) config.set("input.up=z");
  if (declared.metres > 0 && !sets(config, "scale")) {
    config.set("input.scale=" + toml_number(declared.metres));
  }
  return config;
}

std::string stored_config(const Settings& settings, const Config& config, Convention declared) {
  std::string toml = settings.to_toml();
  if (declared.up == converted.up && !sets(config, "up")) comment_out(toml, "up");
  if (declared.metres == converted.metres && !sets(config, "scale")) comment_out(toml, "scale");
  return toml;
}

void warn_of_override(const std::string& path, Convention declared, const Config& config,
                      Context& context) {
  const InputSettings input = read_input(ConfigData::of(config).root);
  const char up = input.frame.up == Frame::Up::y ? 'y' : 'z';
  if (declared.up != 0 && declared.up != up && sets(config, "up")) {
    context.warn(
        fmt::format("{}: the file says that {} is up, but input.up is \"{}\"; to follow the file, "
                    "take input.up out of the config",
                    path, axis_name(declared.up), up));
  }
  // Any other scale was chosen for this level, while 1 may be left from a copied config.
  if (declared.metres > 0 && std::abs(declared.metres - 1) > 1e-6 && input.scale == 1 &&
      sets(config, "scale")) {
    context.warn(
        fmt::format("{}: the file's unit is {:g} m, but input.scale is 1; if the agent is in "
                    "metres, take input.scale out of the config",
                    path, declared.metres));
  }
}

}  // namespace navkiln
