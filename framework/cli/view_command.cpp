#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <thread>

#include "commands.hpp"
#include "inputs.hpp"
#include "serving.hpp"
#include "text.hpp"
#include "viewer.hpp"

namespace navkiln::cli {
namespace {

bool is_set(const char* variable) {
  const char* value = secure_getenv(variable);
  return value != nullptr && *value != '\0';
}

// Without a desktop, xdg-open would start a text browser on this terminal.
void open_browser(std::string address) {
  if (!is_set("BROWSER") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) return;
  std::string program = is_set("BROWSER") ? secure_getenv("BROWSER") : "xdg-open";
  const std::array<char*, 3> words{program.data(), address.data(), nullptr};

  // In a session of its own, the browser outlives Ctrl-C.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  pid_t child = 0;
  if (posix_spawnp(&child, program.c_str(), &files, &attributes, words.data(), environ) == 0) {
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  } else {
    print_warnings({fmt::format("cannot start {}\nopen {} yourself", program, address)});
  }
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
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
