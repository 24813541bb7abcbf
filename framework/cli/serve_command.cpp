#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "commands.hpp"
#include "inputs.hpp"
#include "serving.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

constexpr std::size_t largest_token_file = 4096;

// A token is ASCII, so a byte order mark and the zeros of UTF-16 or UTF-32 are no part of it.
std::string token_in(std::string text) {
  std::erase(text, '\0');
  for (const std::string_view mark : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
    if (text.starts_with(mark)) text.erase(0, mark.size());
  }
  constexpr const char* spaces = " \t\r\n";
  text.erase(0, text.find_first_not_of(spaces));
  text.erase(text.find_last_not_of(spaces) + 1);
  return text;
}

// Never from the command line itself, which every user of the machine can see.
std::string token_of(const Arguments& arguments) {
  if (!arguments.token_file) {
    const char* token = std::getenv("NAVKILN_TOKEN");
    return token_in(token != nullptr ? token : "");
  }
  std::ifstream file(*arguments.token_file, std::ios::binary);
  std::string text(largest_token_file, '\0');
  file.read(text.data(), largest_token_file);
  std::string token = token_in(text);
  if (file.eof() && !token.empty()) return token;
  const char* fault = file.eof() ? "is empty" : file ? "is too long" : "cannot be read";
  throw Error(fmt::format("{}: the token file {}", *arguments.token_file, fault),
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
    const auto [entry, is_new] = by_name.emplace(std::filesystem::path(file).stem(), file);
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
  const MeshSet meshes = load_mesh(arguments);
  const server::MapStart start{edits_of(arguments), prepared_files(arguments, name, meshes)};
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
