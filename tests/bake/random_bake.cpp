#include "random_bake.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <navkiln/plugins.hpp>

#include "builder.hpp"
#include "levels.hpp"
#include "random.hpp"

namespace navkiln::test {
namespace {

using Plugins = std::vector<const PluginInfo*>;

Plugins plugins_of(const std::string& stage) {
  static const std::vector<InstalledPlugin> installed = list_plugins().plugins;
  Plugins plugins;
  for (const InstalledPlugin& plugin : installed) {
    if (plugin.stage == stage) plugins.push_back(&plugin.info);
  }
  return plugins;
}

// Each draw stands in a statement of its own, or within braces, so that compilers agree.
class Chooser {
 public:
  explicit Chooser(std::uint64_t seed) : random_(seed) {}

  RandomBake soup() && {
    const double yaw = random_.chance(0.5) ? 0 : random_.between(0, 360);
    const levels::Placement placement{yaw, far_origin()};
    bake_.level = "soup.obj";
    bake_.files[bake_.level] = levels::to_obj(levels::placed(triangles(), placement));
    set("input.two_sided", random_.chance(0.3));
    set("grid.cell", any_of({0.15, 0.2, 0.25, 0.25, 1.0 / 3, 0.5, 1.0}));
    set("grid.cell_height", any_of({0.02, 0.05, 0.1, 0.1, 0.2, 0.25}));
    choose_agents(1);
    for (std::size_t count = random_.below(4); count > 1; --count) {
      add_volume(placement({random_.between(2, 14), 3, random_.between(2, 14)}), 1);
    }
    return std::move(*this).with_stages();
  }

  RandomBake map() && {
    const bool is_ros = random_.chance(0.4);
    const double cell = is_ros ? any_of({0.05, 0.1, 0.3, 1.0}) : 1;
    const Vec3 origin = is_ros ? far_origin() : Vec3{};
    const std::vector<std::string> rows = map_rows();
    if (is_ros) {
      save_ros_map(rows, cell, origin);
    } else {
      bake_.level = "cells.map";
      bake_.files[bake_.level] = fmt::format("type octile\nheight {}\nwidth {}\nmap\n{}\n",
                                             rows.size(), rows[0].size(), fmt::join(rows, "\n"));
    }
    if (random_.chance(0.4)) set("grid.cell", cell * any_of({0.3, 0.5, 0.7, 1.5, 2.0}));
    choose_agents(cell * any_of({1, 2}));
    for (std::size_t count = is_ros ? 0 : random_.below(4); count > 1; --count) {
      add_volume({random_.between(0, 20), 0, random_.between(0, 20)}, 2);
    }
    return std::move(*this).with_stages();
  }

 private:
  template <class T>
  T any_of(const std::vector<T>& choices) {
    return choices[random_.below(choices.size())];
  }
  template <class T>
  T any_of(std::initializer_list<T> choices) {
    return any_of(std::vector<T>(choices));
  }

  template <class T>
  void set(const std::string& key, const T& value) {
    bake_.assignments.push_back(fmt::format("{}={}", key, value));
  }

  Vec3 far_origin() {
    const double reach = any_of({0.0, 0.0, 30.0, 5e3, 6e6});
    return {random_.between(-reach, reach), random_.between(-reach, reach) / 100,
            random_.between(-reach, reach)};
  }

  Vec3 somewhere() {
    return {random_.between(2, 14), random_.between(0, 6), random_.between(2, 14)};
  }

  void add_structure(levels::Builder& builder) {
    const Vec3 from = somewhere();
    const Vec3 to = somewhere();
    const double size = random_.between(0.5, 4);
    const double yaw = random_.between(0, 90);
    switch (random_.below(6)) {
      case 0:
        return builder.floor({from.x - size, from.z - size, from.x + size, from.z + size}, from.y);
      case 1:
        return builder.ramp(from, to, size);
      case 2:
        return builder.stairs({from.x, 0, from.z}, {to.x, to.y + 0.5, to.z}, size, 12);
      case 3:
        return builder.spiral({{from.x, 0, from.z}, size / 8, size, 1 + to.y / 2, 1.6, yaw});
      case 4:
        return builder.box({from.x, 0, from.z}, {size, to.y + 0.05, size / 2}, yaw);
      default:
        return builder.wall({from.x, 0, from.z}, {to.x, 0, to.z}, size);
    }
  }

  Scene triangles() {
    levels::Builder builder;
    builder.part("level");
    for (std::size_t storey = 0, count = random_.below(3); storey < count; ++storey) {
      builder.floor({2, 2, 14, 14}, static_cast<double>(storey) * random_.between(0.3, 4));
    }
    for (std::size_t count = random_.below(7); count > 0; --count) add_structure(builder);

    const int count = 1 + static_cast<int>(random_.below(any_of<std::size_t>({5, 40, 120})));
    const Scene soup = levels::triangle_soup(count, random_.bits());
    for (const SceneTriangle& triangle : soup.triangles) {
      const Vec3 a = soup.vertices[triangle.vertices[0]];
      const Vec3 b = soup.vertices[triangle.vertices[1]];
      const Vec3 c = soup.vertices[triangle.vertices[2]];
      builder.exact_triangle(a, b, c);
      if (random_.chance(0.05)) builder.exact_triangle(b, c, a);
      if (random_.chance(0.05)) builder.exact_triangle(c, b, a);
      if (random_.chance(0.05)) builder.exact_triangle(a, b, any_of({a, lerp(a, b, 0.3)}));
    }
    return builder.finish();
  }

  std::vector<std::string> map_rows() {
    const std::size_t width = 1 + random_.below(36);
    std::vector rows(1 + random_.below(36), std::string(width, '.'));
    const double noise = any_of({0.0, 0.02, 0.1, 0.3, 0.5});
    const std::size_t maze = any_of<std::size_t>({0, 0, 2, 3, 6});
    for (std::size_t z = 0; z < rows.size(); ++z) {
      for (std::size_t x = 0; x < width; ++x) {
        const bool on_wall = maze > 0 && (x % maze == 0 || z % maze == 0);
        if (random_.chance(on_wall ? 0.7 : noise)) rows[z][x] = '@';
      }
    }
    for (std::size_t blocks = random_.below(6); blocks > 0; --blocks) {
      const std::size_t x = random_.below(width);
      const std::size_t length = std::min(1 + random_.below(9), width - x);
      const char kind = any_of({'.', '@'});
      for (std::size_t z = random_.below(rows.size()); z < rows.size() && random_.chance(0.8);
           ++z) {
        rows[z].replace(x, length, length, kind);
      }
    }
    return rows;
  }

  void save_ros_map(const std::vector<std::string>& rows, double cell, Vec3 origin) {
    std::string& image = bake_.files["cells.pgm"];
    image = fmt::format("P2 {} {} 1\n", rows[0].size(), rows.size());
    for (const std::string& row : rows) {
      for (const char letter : row) image += letter == '.' ? "1 " : "0 ";
    }
    bake_.level = "cells.yaml";
    bake_.files[bake_.level] = fmt::format(
        "{{image: cells.pgm, resolution: {}, origin: [{}, {}, 0], occupied_thresh: 0.6, "
        "free_thresh: 0.2}}",
        cell, origin.x, origin.z);
  }

  void choose_agents(double scale) {
    for (const std::string table : {"agent", "agents.other"}) {
      set(table + ".radius", scale * any_of({0.0, 0.0, 0.1, 0.25, 0.3, 0.5, 0.8}));
      const double height = any_of({0.6, 1.0, 1.8, 2.0, 2.0, 3.0});
      set(table + ".height", height);
      set(table + ".climb", height * any_of({0.0, 0.05, 0.2, 0.2, 0.3, 0.45}));
      set(table + ".slope", any_of({10, 30, 45, 45, 60, 85}));
      if (random_.chance(0.8)) return;
    }
  }

  void add_volume(Vec3 centre, double scale) {
    const Vec3 size = somewhere() * (scale / 3) + Vec3{0, 1, 0};
    const double yaw = any_of({0.0, 45.0, 17.0});
    volumes_.push_back(fmt::format(
        "{{box = {{centre = [{}, {}, {}], size = [{}, {}, {}], yaw = {}}}{}}}", centre.x, centre.y,
        centre.z, size.x, size.y, size.z, yaw, random_.chance(0.7) ? ", area = \"mud\"" : ""));
  }

  void choose_value(const std::string& key, const Parameter& parameter) {
    const auto near = [&](double usual) {
      const double scaled = (usual == 0 ? 1 : usual) * any_of({0.0, 0.3, 0.7, 2.0, 5.0});
      return std::clamp(scaled, parameter.min, parameter.max);
    };
    const ParameterValue& usual = parameter.default_value;
    if (const auto* flag = std::get_if<bool>(&usual)) set(key, !*flag);
    if (const auto* number = std::get_if<double>(&usual)) set(key, near(*number));
    if (const auto* integer = std::get_if<std::int64_t>(&usual)) {
      set(key, static_cast<std::int64_t>(near(static_cast<double>(*integer))));
    }
    if (!parameter.choices.empty()) set(key, any_of(parameter.choices));
  }

  void choose_parameters(const std::string& stage, const PluginInfo& plugin) {
    for (const Parameter& parameter : plugin.parameters) {
      const std::string key = fmt::format("{}.{}.{}", stage, plugin.name, parameter.name);
      if (random_.chance(0.6) || parameter.unit == "MB") continue;
      // These allow less than their schemas say: what this processor has, and 4 or 8.
      if (stage == "voxelizer") {
        set(key, "portable");
      } else if (key == "planner.grid.neighbours") {
        set(key, 4);
      } else {
        choose_value(key, parameter);
      }
    }
  }

  RandomBake with_stages() && {
    if (!volumes_.empty()) set("volumes", fmt::format("[{}]", fmt::join(volumes_, ", ")));
    set("grid.tile", any_of({0, 8, 9, 16, 23, 64}));
    set("input.mirror", any_of({"none", "none", "none", "x"}));
    bool overlaps = false;
    for (const std::string stage : {"voxelizer", "erosion", "regions", "contours", "simplifier",
                                    "partition", "merge", "detail", "planner", "smoother"}) {
      Plugins allowed = plugins_of(stage);
      std::erase_if(allowed, [&](const PluginInfo* plugin) {
        return overlaps && stage == "partition" && !plugin->has(Capability::takes_overlap);
      });
      const PluginInfo& plugin = *any_of(allowed);
      overlaps = overlaps || plugin.has(Capability::makes_overlap);
      set(stage + ".use", plugin.name);
      if (stage == "planner" && !plugin.has(Capability::links)) set("costs", "{jump=inf,drop=inf}");
      choose_parameters(stage, plugin);
    }
    for (const std::string stage : {"filters", "markers", "passes"}) {
      std::vector<std::string> names;
      for (const PluginInfo* plugin : plugins_of(stage)) {
        if (random_.chance(stage == "passes" ? 0.7 : 0.2)) continue;
        const auto place = static_cast<std::ptrdiff_t>(random_.below(names.size() + 1));
        names.insert(names.begin() + place, '"' + plugin->name + '"');
        choose_parameters(stage, *plugin);
      }
      set(stage + ".use", fmt::format("[{}]", fmt::join(names, ",")));
    }
    const PluginInfo& walls = *any_of(plugins_of("walls"));
    set("walls.use", walls.name);
    choose_parameters("walls", walls);
    return std::move(bake_);
  }

  levels::Random random_;
  RandomBake bake_;
  std::vector<std::string> volumes_;
};

}  // namespace

RandomBake random_soup_bake(std::uint64_t seed) { return Chooser(seed).soup(); }
RandomBake random_map_bake(std::uint64_t seed) { return Chooser(~seed).map(); }

}  // namespace navkiln::test
