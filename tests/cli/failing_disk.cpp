// Loaded before the C library, this troubles a program once, just as it has written a file. With
// TROUBLE_SIGNAL it gets that signal, and without it the disk is full. TROUBLE_AFTER says how many
// files are spared first.
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

extern "C" __attribute__((visibility("default"))) int fsync(int /*file*/) {
  static int files = 0;
  const char* spared = std::getenv("TROUBLE_AFTER");
  if (spared == nullptr || files++ != std::strtol(spared, nullptr, 10)) return 0;
  if (const char* signal = std::getenv("TROUBLE_SIGNAL")) {
    return kill(getpid(), static_cast<int>(std::strtol(signal, nullptr, 10)));
  }
  errno = ENOSPC;
  return -1;
}
