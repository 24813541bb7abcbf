#include "temporary_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <ctime>
#include <optional>
#include <system_error>

namespace navkiln {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view prefix = ".navkiln-";

fs::path name_of(pid_t writer, unsigned number) {
  return fmt::format("{}{}-{}.tmp", prefix, writer, number);
}

std::optional<pid_t> writer_of(const std::string& name) {
  if (!name.starts_with(prefix)) return std::nullopt;
  const char* const end = name.data() + name.size();
  pid_t writer = 0;
  unsigned number = 0;
  const char* const dash = std::from_chars(name.data() + prefix.size(), end, writer).ptr;
  if (dash != end) std::from_chars(dash + 1, end, number);
  return writer > 0 && name_of(writer, number) == name ? std::optional(writer) : std::nullopt;
}

// The lock speaks for a writer on another machine or in another container. The process number
// speaks for one that holds no lock, but only for a while, as numbers are used again.
bool is_abandoned(int handle, pid_t writer) {
  constexpr double longest_write_seconds = 3600;
  struct stat status{};
  if (fstat(handle, &status) != 0 || !S_ISREG(status.st_mode)) return false;
  const bool is_old = std::difftime(std::time(nullptr), status.st_mtime) > longest_write_seconds;
  if (flock(handle, LOCK_EX | LOCK_NB) != 0) return errno != EWOULDBLOCK && is_old;
  return is_old || (kill(writer, 0) != 0 && errno == ESRCH);
}

// False if another process took it for abandoned before it was locked.
bool claim(int handle) {
  if (flock(handle, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat status{};
  return fstat(handle, &status) != 0 || status.st_nlink > 0;
}

}  // namespace

TemporaryFile create_temporary(const fs::path& folder) {
  static std::atomic<unsigned> counter = 0;
  while (true) {
    fs::path path = folder / name_of(getpid(), counter++);
    const int handle = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (handle < 0 && errno == EEXIST) continue;
    Descriptor file = Descriptor::checked(handle);
    if (claim(handle)) return {std::move(path), std::move(file)};
  }
}

void remove_abandoned_temporaries(const fs::path& folder) {
  std::error_code failure;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, failure), end;
       !failure && entry != end; entry.increment(failure)) {
    const std::optional<pid_t> writer = writer_of(entry->path().filename());
    if (!writer) continue;
    // NFS locks only a file that is open for writing.
    const Descriptor file(
        open(entry->path().c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (file.get() >= 0 && is_abandoned(file.get(), *writer)) unlink(entry->path().c_str());
  }
}

}  // namespace navkiln
