#include "file_calls.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <ctime>

#include "file_system.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

Descriptor open_file(const fs::path& file, int flags) {
  return Descriptor::checked(open(file.c_str(), flags | O_CLOEXEC));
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

Descriptor open_to_read(const fs::path& file) { return open_file(file, O_RDONLY); }

std::optional<Descriptor> open_if_special(const fs::path& file) {
  if (!fs::is_other(file)) return std::nullopt;
  return open_file(file, O_WRONLY);
}

bool may_write(const fs::path& place) {
  std::error_code ignored;
  return access(place.c_str(), fs::is_directory(place, ignored) ? W_OK | X_OK : W_OK) == 0;
}

int process_number() { return getpid(); }

std::optional<Descriptor> create_locked(const fs::path& file) {
  const int handle = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (handle < 0 && errno == EEXIST) return std::nullopt;
  Descriptor created = Descriptor::checked(handle);
  return claim(handle) ? std::optional(std::move(created)) : std::nullopt;
}

void remove_if_abandoned(const fs::path& file, int writer) {
  // NFS locks only a file that is open for writing.
  const Descriptor opened(open(file.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  if (opened.get() >= 0 && is_abandoned(opened.get(), writer)) unlink(file.c_str());
}

// Some file systems have no permissions to keep, so this may fail.
void copy_permissions(const fs::path& old, const Descriptor& to) {
  struct stat status{};
  if (stat(old.c_str(), &status) == 0) fchmod(to.get(), status.st_mode & 0777);
}

void rename_over(const fs::path& from, const fs::path& to) { fs::rename(from, to); }

}  // namespace navkiln
