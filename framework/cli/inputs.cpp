#include "inputs.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <navkiln/error.hpp>

#include "text.hpp"

namespace navkiln::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_output(const fs::path& file, const std::string& reason,
                                const std::string& remedy) {
  throw Error(fmt::format("{}: cannot write the file: {}", file.string(), reason), remedy);
}

void check_writable(const fs::path& file) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  if (fs::is_directory(status)) refuse_output(file, "it is a folder", "name a file inside it");
  if (fs::exists(status) && access(file.c_str(), W_OK) != 0) {
    refuse_output(file, "it is write-protected", "make it writable, or choose another name");
  }
  if (fs::exists(status) && !fs::is_regular_file(status)) return;  // a device or a pipe

  // A file is replaced by a new one in its folder.
  const fs::path real_file = fs::exists(status) ? fs::canonical(file, ignored) : file;
  const fs::path folder = real_file.has_parent_path() ? real_file.parent_path() : ".";
  if (!fs::is_directory(folder, ignored)) {
    refuse_output(file, fmt::format("there is no folder {}", folder.string()),
                  "create the folder, or choose another");
  }
  if (access(folder.c_str(), W_OK | X_OK) != 0) {
    refuse_output(file, "its folder is write-protected", "make it writable, or choose another");
  }
}

}  // namespace

Config config_of(const Arguments& arguments) {
  Config config;
  for (const std::string& dir : arguments.plugin_dirs) config.add_plugin_dir(dir);
  for (const std::string& file_or_preset : arguments.configs) config.load(file_or_preset);
  for (const std::string& assignment : arguments.assignments) config.set(assignment);
  return config;
}

MeshSet load_mesh(const Arguments& arguments) {
  MeshSet meshes = MeshSet::load(arguments.mesh);
  if (arguments.output && meshes.has_source(*arguments.output)) {
    refuse_output(*arguments.output, fmt::format("{} was made from that file", arguments.mesh),
                  "choose another name for the output, or delete the file first");
  }
  if (!arguments.check) return meshes;
  for (const auto& mesh : meshes.meshes) {
    const std::vector<std::string> faults = validate(*mesh, meshes.frame);
    if (faults.empty()) continue;
    throw Error(
        fmt::format("{}: the mesh of the agent \"{}\" is not valid: {}{}", arguments.mesh,
                    mesh->agent.name, faults.front(),
                    faults.size() > 1 ? fmt::format(" (and {} more)", faults.size() - 1) : ""),
        "bake it again with --check, which names the stage at fault");
  }
  return meshes;
}

std::vector<WorldEdit> edits_of(const Arguments& arguments) {
  std::vector<WorldEdit> edits;
  for (const std::string& file : arguments.edits) {
    for (WorldEdit& edit : read_edits(file)) edits.push_back(std::move(edit));
  }
  return edits;
}

AppliedEdits load_edited_mesh(const Arguments& arguments) {
  if (arguments.edits.empty()) return {load_mesh(arguments)};
  AppliedEdits edited =
      apply_edits(load_mesh(arguments), edits_of(arguments), config_of(arguments));
  print_warnings(edited.warnings);
  for (const auto& mesh : edited.meshes.meshes) {
    const auto faults =
        arguments.check ? validate(*mesh, edited.meshes.frame) : std::vector<std::string>{};
    if (!faults.empty()) throw PluginError("the edited mesh is not valid: " + faults.front());
  }
  return edited;
}

void check_output(const Arguments& arguments) {
  if (!arguments.output) return;
  const fs::path file = *arguments.output;
  if (file.empty()) throw Error("-o: the file's name is empty", "name the file to write");

  std::vector<std::string> inputs = arguments.levels;
  inputs.insert(inputs.end(), arguments.configs.begin(), arguments.configs.end());
  inputs.insert(inputs.end(), arguments.edits.begin(), arguments.edits.end());
  inputs.insert(inputs.end(),
                {arguments.mesh, arguments.queries.value_or(""), arguments.prepared.value_or("")});
  for (const std::string& input : inputs) {
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored) && fs::equivalent(file, input, ignored)) {
      refuse_output(file, fmt::format("that would overwrite the input {}", input),
                    "choose another name for the output");
    }
  }
  check_writable(file);
}

}  // namespace navkiln::cli
