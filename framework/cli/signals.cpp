#include "signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>

#include "arguments.hpp"

namespace navkiln::cli {
namespace {

std::atomic<bool> crash_as_json = false;
std::atomic<bool> has_crashed = false;

void write_from_handler(int file, std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(file, text.data(), text.size());
}

void on_crash(int /*signal*/) {
  // Threads that share a fault crash together. The first speaks, and ends the others.
  while (has_crashed.exchange(true)) pause();
  write_from_handler(
      STDERR_FILENO,
      "error: a plugin or the program crashed\n"
      "       try --check, which finds a stage that returns bad data, or a debugger\n");
  if (crash_as_json) {
    write_from_handler(STDOUT_FILENO, "{\"error\":\"a plugin or the program crashed\"}\n");
  }
  _exit(static_cast<int>(Exit::fault));
}

// Leaves alone what a sanitizer has set.
void handle_if_default(int signal, void (*handler)(int)) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  if (action.sa_handler == SIG_DFL) std::signal(signal, handler);
}

}  // namespace

void report_crashes(bool as_json) {
  crash_as_json = as_json;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
    handle_if_default(signal, on_crash);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file sizes is then a write that fails
}

}  // namespace navkiln::cli
