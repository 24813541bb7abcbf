#include "system.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "system_field.hpp"

namespace navkiln {
namespace {

utsname system_names() {
  utsname names{};
  uname(&names);
  return names;
}

}  // namespace

std::string host_name() { return system_names().nodename; }

std::string system_name() {
  const utsname names = system_names();
  return fmt::format("{} {} {}", names.sysname, names.release, names.machine);
}

std::string processor_name() {
  const std::string model = system_field("/proc/cpuinfo", "model name");
  return model.empty() ? system_names().machine : model;
}

int usable_processors() {
  // The process's, since a game may have pinned the calling thread.
  cpu_set_t allowed;
  if (sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return static_cast<int>(std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L));
}

std::size_t allow_open_files(std::size_t wanted) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::clamp<rlim_t>(wanted, files.rlim_cur, files.rlim_max);
  setrlimit(RLIMIT_NOFILE, &files);
  getrlimit(RLIMIT_NOFILE, &files);
  return files.rlim_cur;
}

std::optional<int> terminal_columns() {
  if (isatty(STDERR_FILENO) == 0) return std::nullopt;
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  return window.ws_col > 0 ? window.ws_col : 80;
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool reuses_only_closed_ports() { return true; }

void write_streams_as_given() {}

}  // namespace navkiln
