#include <fmt/core.h>

#include <cstdlib>

#include "commands.hpp"
#include "inputs.hpp"
#include "process.hpp"
#include "serving.hpp"
#include "text.hpp"
#include "viewer.hpp"

namespace navkiln::cli {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

// Without a desktop, xdg-open would start a text browser on this terminal.
void open_browser(const std::string& address) {
  if (!is_set("BROWSER") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) return;
  const std::string program = is_set("BROWSER") ? std::getenv("BROWSER") : "xdg-open";
  if (start_detached({program, address})) return;
  print_warnings({fmt::format("cannot start {}\nopen {} yourself", program, address)});
}

}  // namespace

Exit run_view(const Arguments& arguments) {
  server::Server server({.port = static_cast<std::uint16_t>(arguments.view_port),
                         .agent = arguments.agent,
                         .threads = arguments.threads,
                         .stop_on_signals = true});
  print_warnings(viewer::add_viewer(
      server, {.files = {arguments.levels.begin(), arguments.levels.end()},
               .config = config_of(arguments),
               .edits = edits_of(arguments),
               .agent = arguments.agent,
               .import = arguments.import,
               .options = {.threads = arguments.threads, .check = arguments.check}}));

  return serve_until_stopped(server, arguments, arguments.no_browser ? nullptr : open_browser);
}

}  // namespace navkiln::cli
