#include <fmt/core.h>

#include "commands.hpp"
#include "inputs.hpp"
#include "process.hpp"
#include "serving.hpp"
#include "system.hpp"
#include "text.hpp"
#include "viewer.hpp"

namespace navkiln::cli {
namespace {

void open_browser(const std::string& address) {
  std::string program = environment_variable("BROWSER");
  if (program.empty()) program = desktop_opener();
  if (program.empty()) return;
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
