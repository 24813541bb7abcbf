#include <fmt/core.h>

#include <cstdlib>
#include <map>
#include <navkiln/kit/text.hpp>

#include "commands.hpp"
#include "files.hpp"
#include "inputs.hpp"
#include "serving.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

// Never from the command line itself, which every user of the machine can see.
std::string token_of(const Arguments& arguments) {
  if (!arguments.token_file) {
    const char* token = std::getenv("NAVKILN_TOKEN");
    return std::string(kit::trimmed(token != nullptr ? token : ""));
  }
  std::string token(kit::trimmed(read_text_file(*arguments.token_file, "token file", 1)));
  constexpr std::size_t longest = 4096;
  if (!token.empty() && token.size() < longest) return token;
  throw Error(fmt::format("{}: the token file is {}", *arguments.token_file,
                          token.empty() ? "empty" : "too long"),
              "`openssl rand -hex 32 > FILE` makes one");
}

server::ServerOptions options_of(const Arguments& arguments) {
  server::ServerOptions options{.port = static_cast<std::uint16_t>(arguments.port),
                                .token = token_of(arguments),
                                .hosts = arguments.allowed_hosts,
                                .agent = arguments.agent,
                                .threads = arguments.threads,
                                .stop_on_signals = true};
  if (arguments.address) options.address = *arguments.address;
  for (const std::string& limit : arguments.limits) options.limits.set(limit);
  return options;
}

std::map<std::string, std::string> files_by_name(const std::vector<std::string>& files) {
  std::map<std::string, std::string> by_name;
  for (const std::string& file : files) {
    const auto [entry, is_new] = by_name.emplace(std::filesystem::path(file).stem().string(), file);
    if (is_new) continue;
    throw Error(
        fmt::format("{} and {} would both be the map \"{}\"", entry->second, file, entry->first),
        "a map is named after its file, so rename one");
  }
  return by_name;
}

server::PreparedFiles prepared_files(const Arguments& arguments, const std::string& map,
                                     const MeshSet& meshes) {
  if (!arguments.prepared) return {};
  const std::filesystem::path folder = *arguments.prepared;
  std::error_code ignored;
  if (!std::filesystem::is_directory(folder, ignored)) {
    throw Error(fmt::format("--prepared: {} is not a folder", folder.string()),
                "name the folder that holds MAP.prepared for each map");
  }
  server::PreparedFiles files;
  for (const auto& mesh : meshes.meshes) {
    const std::string& agent = mesh->agent.name;
    const auto file =
        folder / fmt::format("{}{}.prepared", map, agent == "default" ? "" : "." + agent);
    if (std::filesystem::exists(file, ignored)) {
      files[agent] = file;
    } else {
      print_message("warning",
                    fmt::format("there is no {}, so the planner prepares", file.string()));
    }
  }
  return files;
}

void open_map(server::Server& server, const std::string& name, const Arguments& arguments,
              const Config& config) {
  server::MapMeshes meshes;
  server::MapStart start{edits_of(arguments)};
  if (arguments.stream_mb > 0) {
    meshes = MeshStream(MeshSource::file(arguments.mesh),
                        static_cast<std::size_t>(arguments.stream_mb) << 20);
  } else {
    start.prepared = prepared_files(arguments, name, meshes.emplace<MeshSet>(load_mesh(arguments)));
  }
  try {
    for (const std::string& warning : server.put_map(name, meshes, config, start)) {
      print_message("warning", arguments.mesh + ": " + warning);
    }
  } catch (const PluginError&) {
    throw;
  } catch (const Error& error) {
    throw Error(arguments.mesh + ": " + error.what());
  }
}

}  // namespace

Exit run_serve(const Arguments& arguments) {
  if (arguments.stream_mb > 0 &&
      (arguments.prepared || arguments.check || arguments.skip_damaged)) {
    throw Error("navkiln serve: --stream does not go with --prepared, --check or --skip-damaged",
                "those read the whole mesh: leave out one or the other");
  }
  server::Server server(options_of(arguments));
  const Config config = config_of(arguments);
  for (const auto& [name, file] : files_by_name(arguments.maps)) {
    Arguments for_one = arguments;
    for_one.mesh = file;
    open_map(server, name, for_one, config);
  }

  return serve_until_stopped(server, arguments);
}

}  // namespace navkiln::cli
