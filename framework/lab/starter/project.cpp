// Writes the project that a plugin's author starts from.

#include <fmt/core.h>

#include <map>
#include <navkiln/plugins.hpp>

#include "default_plugins.hpp"
#include "files.hpp"
#include "floor_plan.hpp"
#include "levels.hpp"
#include "plugin_library.hpp"
#include "project.hpp"
#include "stage_kinds.hpp"
#include "transforms.hpp"
#include "vetted_plugin.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

std::string source_of(const std::string& stage, const std::string& name) {
  const std::map<std::string_view, std::string_view> templates{
#include "templates.inc"
  };
  constexpr std::string_view placeholder = "my-plugin";
  std::string source(templates.at(stage));
  return source.replace(source.find(placeholder), placeholder.size(), name);
}

void check_name(const std::string& stage, const std::string& name) {
  if (find_stage_kind(stage) == nullptr) {
    throw Error(fmt::format("there is no stage \"{}\"", stage),
                did_you_mean(stage, stage_names()) + "the stages are " + join(stage_names()));
  }
  if (!is_plugin_name(name) || name.starts_with('-')) {
    throw Error(fmt::format("\"{}\" cannot be a plugin's name", name),
                "use lower-case letters, digits and hyphens, as in \"my-plugin\"");
  }
  for (const InstalledPlugin& plugin : list_plugins(stage).plugins) {
    if (plugin.info.name != name) continue;
    throw Error(fmt::format("there is already a plugin {}/{}", stage, name),
                "choose another name, so that a config can tell the two apart");
  }
}

void require_empty_folder(const fs::path& folder) {
  std::error_code failure;
  if (fs::exists(folder, failure) &&
      !(fs::is_directory(folder, failure) && fs::is_empty(folder, failure))) {
    throw Error(fmt::format("{}: it exists, and is no empty folder", folder.string()),
                "choose another name, or another folder with -o DIR");
  }
  check_writable_folder(folder);
}

std::string config_of(const StageKind& kind, const std::string& name) {
  std::string use = fmt::format("\"build/{}{}\"", name, library_extension);
  if (kind.is_list) {
    std::string defaults;
    for (const std::string& each : default_plugins(kind.name))
      defaults += fmt::format("\"{}\", ", each);
    use = "[" + defaults + use + "]";
  }
  return fmt::format(
      "# A path is relative to this file. The plugin's parameters go in [{0}.{1}].\n"
      "[{0}]\nuse = {2}\n{3}",
      kind.name, name, use, kind.name == "markers" ? "\n[areas]\nindoors = []\n" : "");
}

// The format of the reader's template.
std::string as_triangle_list(const Scene& scene) {
  std::string text;
  for (const SceneTriangle& triangle : scene.triangles) {
    for (const VertexId vertex : triangle.vertices) {
      const Vec3 point = scene.vertices[vertex];
      text += fmt::format("{} {} {}  ", point.x, point.y, point.z);
    }
    text.replace(text.size() - 2, 2, "\n");
  }
  return text;
}

// The level that the stage's template takes, and the name of its file.
std::pair<std::string, std::string> level_for(const std::string& stage, const Scene& sample) {
  if (stage == "reader") return {"sample.tri", as_triangle_list(sample)};
  if (stage == "generator")
    return {"sample.geojson", levels::floor_plan::to_geojson(levels::floor_plan::scene())};
  return {"sample.obj", levels::to_obj(sample)};
}

// A few go up the tower, and meet as many that come down.
std::string trips_of(const levels::Sample& sample) {
  std::string rows;
  for (const double aside : {-1.2, 0.0, 1.2}) {
    for (const auto& [from, to] : {std::pair(sample.start, sample.goal),  //
                                   std::pair(sample.goal, sample.start)}) {
      rows += fmt::format("{:g},{:g},{:g},{:g},{:g},{:g}\n", from.x + aside, from.y, from.z, to.x,
                          to.y, to.z);
    }
  }
  return rows;
}

std::vector<std::string> commands_of(const std::string& stage, const std::string& name,
                                     const std::string& level, const std::string& program) {
  // The package lies beside the plugins, in the build tree as in an installed one.
  const fs::path package = built_in_plugin_dir().parent_path().parent_path() / "cmake/navkiln";
  const std::string navkiln = shell_word(program);
  std::vector<std::string> commands{
      "cmake -S . -B build -Dnavkiln_DIR=" + shell_word(package.string()), "cmake --build build",
      fmt::format("{} plugins test build/{}{} -c navkiln.toml{}", navkiln, name, library_extension,
                  stage == "reader" ? " --sample " + level : ""),
      fmt::format("{} bake {} -o sample.navkiln -c navkiln.toml", navkiln, level)};
  if (stage == "writer") {
    commands.push_back(navkiln + " export sample.navkiln -o sample.tsv -c navkiln.toml");
  } else if (stage == "planner" || stage == "smoother") {
    const auto [scene, start, goal] = levels::sample();
    commands.push_back(fmt::format(
        "{} path sample.navkiln --from {},{},{} --to {},{},{} -o route.png -c navkiln.toml",
        navkiln, start.x, start.y, start.z, goal.x, goal.y, goal.z));
  } else if (find_stage_kind(stage)->is_of_crowds) {
    commands.push_back(
        navkiln +
        " crowd sample.navkiln --queries agents.csv --seconds 240 -o tracks.png -c navkiln.toml");
  } else {
    commands.back() += " --dump pictures";
  }
  return commands;
}

constexpr std::string_view cmake_lists = R"(cmake_minimum_required(VERSION 3.25)
project({0} LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(navkiln {1} REQUIRED)
navkiln_add_plugin({0} {0}.cpp)
)";

constexpr std::string_view readme = R"(# {0}

A navkiln plugin for the stage `{1}`. It is all in `{0}.cpp`, and the header from
`navkiln/stages/` that it includes states what the stage must do. `navkiln.toml` is a config that
names it, and `{2}` a level to try it on.

To build, test and use it:

```sh
{3}```

navkiln's `writing-a-plugin.md` explains parameters, errors and the checks.
)";

}  // namespace

PluginProject create_plugin_project(const std::string& stage, const std::string& name,
                                    const fs::path& folder, const std::string& program) {
  check_name(stage, name);
  require_empty_folder(folder);

  const levels::Sample sample = levels::sample();
  const auto [level, level_text] = level_for(stage, sample.scene);
  PluginProject project{.commands = commands_of(stage, name, level, program)};
  std::string script;
  for (const std::string& command : project.commands) script += command + "\n";

  std::vector<NewFile> files;
  const auto add = [&](const std::string& file, const std::string& content) {
    files.push_back({folder / file, content});
    project.files.push_back(file);
  };
  add(name + ".cpp", source_of(stage, name));
  add("CMakeLists.txt", fmt::format(cmake_lists, name, NAVKILN_PACKAGE_VERSION));
  add("navkiln.toml", config_of(*find_stage_kind(stage), name));
  add("README.md", fmt::format(readme, name, stage, level, script));
  if (find_stage_kind(stage)->is_of_crowds) add("agents.csv", trips_of(sample));
  add(level, level_text);
  replace_files(files);
  project.commands.insert(project.commands.begin(), "cd " + shell_word(folder.string()));
  return project;
}

}  // namespace navkiln
