// The commands that make a mesh: bake, join and import.
#include <fmt/core.h>

#include <navkiln/bake.hpp>
#include <navkiln/import.hpp>

#include "commands.hpp"
#include "config_data.hpp"
#include "file_header.hpp"
#include "file_reading.hpp"
#include "files.hpp"
#include "inputs.hpp"
#include "json_output.hpp"
#include "prepared_scene.hpp"
#include "progress_bar.hpp"
#include "shards.hpp"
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
    read_head(MeshSource::file(file));
  } catch (const Error&) {
    throw Error(fmt::format("{}: cannot write the file: it exists, and is no mesh", file.string()),
                "choose a name that ends in .navkiln, or delete the file first");
  }
}

// Every process of a launcher has the same command line, so they share a folder.
fs::path output_of(const Arguments& arguments, Shard shard) {
  fs::path output = *arguments.output;
  if (shard.count == 1 || output.empty()) return output;
  if (arguments.shard && !fs::is_directory(status_of(output))) return output;
  std::error_code failure;
  fs::create_directories(output, failure);
  if (fs::is_directory(status_of(output))) return part_in(output, shard);
  throw Error(fmt::format("{}: cannot make a folder for the parts of {} processes: {}",
                          output.string(), shard.count, failure.message()),
              "choose another name; --shard 1/1 bakes the whole level in each process");
}

// The first run of a script has no earlier output yet.
MeshSet read_earlier(fs::path file, const fs::path& output, Shard shard, Warnings& warnings) {
  if (shard.count > 1 && fs::is_directory(status_of(file))) file = part_in(file, shard);
  std::error_code ignored;
  if (!fs::exists(status_of(file)) && fs::absolute(file, ignored).lexically_normal() ==
                                          fs::absolute(output, ignored).lexically_normal()) {
    return {};
  }
  std::vector<DamagedTile> damaged;
  MeshSet earlier = read_mesh_file(file, &damaged);
  earlier.meshes.clear();
  for (const DamagedTile& tile : damaged) {
    warnings.push_back(fmt::format("{}: cannot reuse {}", file.string(), tile.message));
  }
  if (!earlier.record && damaged.empty()) {
    warnings.push_back(file.string() +
                       ": it has no tiles to reuse\nit was imported or edited, or is of format 1");
  }
  return earlier;
}

BakeResult bake_with_progress(const Arguments& arguments, const Config& config, Shard shard) {
  const Stopwatch stopwatch;
  Warnings warnings;
  const MeshSet earlier = arguments.reuse
                              ? read_earlier(*arguments.reuse, *arguments.output, shard, warnings)
                              : MeshSet();
  const double read_ms = stopwatch.milliseconds();
  ProgressBar bar;
  const auto show = [&](std::size_t done, std::size_t total) {
    if (shard.count == 1) bar.show(done, total);
    return true;
  };
  BakeResult result = bake({arguments.levels.begin(), arguments.levels.end()}, config,
                           {.threads = arguments.threads,
                            .check = arguments.check,
                            .progress = show,
                            .dump = arguments.dump.value_or(""),
                            .reuse = arguments.reuse ? &earlier : nullptr,
                            .shard = shard});
  result.read_ms += read_ms;
  result.warnings.insert(result.warnings.begin(), warnings.begin(), warnings.end());
  return result;
}

double save(const Arguments& arguments, MeshSet& meshes) {
  const Stopwatch stopwatch;
  add_sources(arguments, meshes);
  meshes.save(*arguments.output, arguments.threads);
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

std::string tiles_text(TileCounts tiles) {
  return fmt::format("{} baked, {} reused", counted(tiles.baked, "tile"), tiles.reused);
}

Exit save_and_report(const Arguments& arguments, BakeResult result, std::string_view made) {
  const fs::path file = *arguments.output;
  const MeshOverview overview = overview_of(result.meshes, arguments.agent);
  const double write_ms = save(arguments, result.meshes);
  print_all_warnings(file, result);
  if (arguments.json) {
    print_bake_json(overview, result, write_ms);
    return Exit::done;
  }
  print_summary(file, overview, result, made);
  if (arguments.reuse) fmt::print("  {}\n", tiles_text(result.tiles));
  return Exit::done;
}

Exit save_and_report_part(const Arguments& arguments, BakeResult result, Shard shard) {
  const double write_ms = save(arguments, result.meshes);
  print_warnings(result.warnings);
  if (arguments.json) {
    print_part_json(*arguments.output, shard, result, write_ms);
  } else {
    fmt::print("wrote {}, the part {}/{}: {}\n", *arguments.output, shard.index, shard.count,
               tiles_text(result.tiles));
  }
  return Exit::done;
}

}  // namespace

Exit run_bake(const Arguments& arguments) {
  const Config config = config_of(arguments);
  if (arguments.dump == "") throw Error("--dump: the folder's name is empty", "name a folder");
  check_agent(config, arguments.agent);
  const Shard shard = shard_of(arguments);
  if (arguments.dump && shard.count > 1) {
    throw Error("--dump shows a whole bake, and this is one shard", "leave out one of the two");
  }
  Arguments own = arguments;
  own.output = output_of(arguments, shard).string();
  check_output(own);
  refuse_to_replace_other_work(*own.output);

  BakeResult result = bake_with_progress(own, config, shard);
  return shard.count == 1 ? save_and_report(own, std::move(result), "baked")
                          : save_and_report_part(own, std::move(result), shard);
}

Exit run_join(const Arguments& arguments) {
  if (!arguments.configs.empty() || !arguments.assignments.empty()) {
    throw Error("navkiln join: -c and --set do not apply, since the parts know their config",
                "give them to `navkiln bake`");
  }
  const std::vector<fs::path> parts = list_parts(arguments.levels);
  Arguments listed = arguments;
  listed.levels.clear();
  for (const auto& part : parts) listed.levels.push_back(part.string());
  check_output(listed);
  refuse_to_replace_other_work(*listed.output);
  return save_and_report(listed, join_parts(parts, config_of(listed), {.check = listed.check}),
                         "joined");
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
