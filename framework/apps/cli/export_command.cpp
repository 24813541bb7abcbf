#include <fmt/core.h>

#include <navkiln/export_mesh.hpp>
#include <navkiln/world.hpp>

#include "bake_record.hpp"
#include "commands.hpp"
#include "inputs.hpp"
#include "json_output.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

// Each gives the number of polygons in the agent's mesh.
std::size_t write_prepared(const Arguments& arguments, const Config& config) {
  const MeshSet meshes = load_mesh(arguments);
  const World world = open_world(arguments, meshes, config, edits_of(arguments));
  print_warnings(world.warnings());
  world.save_prepared(*arguments.output);
  return world.edited_mesh().mesh->polygons.size();
}

std::size_t write_mesh(const Arguments& arguments, const Config& config, bool as_set) {
  const MeshSet loaded = load_mesh(arguments);
  MeshSet meshes = with_edits(loaded, arguments).meshes;
  const NavMesh& mesh = *meshes.mesh(arguments.agent);
  if (as_set) {
    if (!arguments.edits.empty()) add_sources(arguments, meshes);
    meshes.save(*arguments.output);
    if (loaded.record && loaded.record->outline && !meshes.record) {
      print_warnings(
          {*arguments.output +
           " takes no edits of geometry, since obstacles, marks or links are part of it\n"
           "to keep its level, export only the geometry, and give the other edits with --edits"});
    }
  } else {
    print_warnings(export_mesh(meshes, *arguments.output, config, {.agent = arguments.agent}));
  }
  return mesh.polygons.size();
}

}  // namespace

Exit run_export(const Arguments& arguments) {
  const Config config = config_of(arguments);
  check_output(arguments);
  const std::size_t polygons =
      arguments.output->ends_with(".prepared")
          ? write_prepared(arguments, config)
          : write_mesh(arguments, config, arguments.output->ends_with(".navkiln"));

  if (arguments.json) {
    print_export_json(*arguments.output, polygons);
  } else {
    fmt::print("wrote {}: {}\n", *arguments.output, counted(polygons, "polygon"));
  }
  return Exit::done;
}

}  // namespace navkiln::cli
