// The two commands that make a mesh: bake and import.
#include <fmt/core.h>

#include <navkiln/bake.hpp>
#include <navkiln/import.hpp>

#include "commands.hpp"
#include "config_data.hpp"
#include "inputs.hpp"
#include "json_output.hpp"
#include "prepared_scene.hpp"
#include "progress_bar.hpp"
#include "stopwatch.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

namespace fs = std::filesystem;

// `bake -o *.obj`, with the output's name forgotten, must not cost a level.
void refuse_to_replace_other_work(const fs::path& file) {
  std::error_code ignored;
  if (file.extension() == ".navkiln" || !fs::is_regular_file(file, ignored) ||
      fs::is_empty(file, ignored)) {
    return;
  }
  try {
    MeshSet::load(file);
  } catch (const Error&) {
    throw Error(fmt::format("{}: cannot write the file: it exists, and is no mesh", file.string()),
                "choose a name that ends in .navkiln, or delete the file first");
  }
}

BakeResult bake_with_progress(const Arguments& arguments, const Config& config) {
  ProgressBar bar;
  const auto show = [&](std::size_t done, std::size_t total) {
    bar.show(done, total);
    return true;
  };
  return bake({arguments.levels.begin(), arguments.levels.end()}, config,
              {.threads = arguments.threads,
               .check = arguments.check,
               .progress = show,
               .dump = arguments.dump.value_or("")});
}

double save(const Arguments& arguments, MeshSet& meshes) {
  const Stopwatch stopwatch;
  add_sources(arguments, meshes);
  meshes.save(*arguments.output);
  return stopwatch.milliseconds();
}

void print_all_warnings(const fs::path& file, BakeResult& result) {
  if (file.has_extension() && file.extension() != ".navkiln") {
    result.warnings.push_back(fmt::format(
        "{} is a .navkiln file, whatever its name\n`navkiln export` makes other formats from it",
        file.string()));
  }
  print_warnings(result.warnings);
}

void print_summary(const fs::path& file, const MeshOverview& overview, const BakeResult& result,
                   std::string_view made) {
  fmt::print("wrote {} (read in {:.1f} ms, {} in {:.1f} ms)\n", file.string(), result.read_ms, made,
             result.bake_ms);
  for (const AgentSummary& summary : overview.agents) {
    const MeshSummary& mesh = summary.mesh;
    fmt::print("  agent {}: {}, area {:.1f}, {}{}\n", summary.agent.name,
               counted(mesh.polygons, "polygon"), mesh.area,
               counted(mesh.island_areas.size(), "island"),
               mesh.links > 0 ? ", " + counted(mesh.links, "link") : "");
  }
}

}  // namespace

Exit run_bake(const Arguments& arguments) {
  const fs::path file = *arguments.output;
  const Config config = config_of(arguments);
  if (arguments.dump == "") throw Error("--dump: the folder's name is empty", "name a folder");
  check_agent(config, arguments.agent);
  check_output(arguments);
  refuse_to_replace_other_work(file);

  BakeResult result = bake_with_progress(arguments, config);
  const MeshOverview overview = overview_of(result.meshes, arguments.agent);
  const double write_ms = save(arguments, result.meshes);

  print_all_warnings(file, result);
  if (arguments.json) {
    print_bake_json(overview, result, write_ms);
  } else {
    print_summary(file, overview, result, "baked");
  }
  return Exit::done;
}

Exit run_import(const Arguments& arguments) {
  const fs::path file = *arguments.output;
  Config config = config_of(arguments);
  if (arguments.check) config.set("import.strict=true");
  check_agent(config, arguments.agent);
  check_output(arguments);
  refuse_to_replace_other_work(file);

  ImportResult result = import_file(arguments.mesh, config);
  const MeshOverview overview = overview_of(result.meshes, arguments.agent);
  const double write_ms = save(arguments, result.meshes);

  print_all_warnings(file, result);
  if (arguments.json) {
    print_import_json(overview, result, write_ms);
    return Exit::done;
  }
  print_summary(file, overview, result, "imported");
  for (const Repair& repair : result.repairs) {
    fmt::print("  {}: {}, {}at {}\n", repair.summary, repair.count,
               repair.count > 1 ? "the first " : "", point_text(repair.first));
  }
  return Exit::done;
}

}  // namespace navkiln::cli
