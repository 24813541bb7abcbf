#include "file_calls.hpp"

#include <cerrno>
#include <chrono>

#include "file_system.hpp"
#include "win32.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE open_file(const fs::path& file, DWORD access, DWORD sharing, DWORD how = OPEN_EXISTING,
                 DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  return CreateFileW(file.c_str(), access, sharing, nullptr, how, flags, nullptr);
}

bool is_running(int process) {
  HANDLE found = OpenProcess(SYNCHRONIZE, FALSE, process);
  if (found == nullptr) return GetLastError() != ERROR_INVALID_PARAMETER;
  return WaitForSingleObject(owned(found).get(), 0) == WAIT_TIMEOUT;
}

}  // namespace

Descriptor open_to_read(const fs::path& file) {
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) throw_errno(EISDIR);
  return descriptor_for(open_file(file, GENERIC_READ, share_all));
}

// The full name of a device, such as NUL, or of a pipe starts with \\.\.
std::optional<Descriptor> open_if_special(const fs::path& file) {
  std::error_code ignored;
  if (!fs::absolute(file, ignored).native().starts_with(LR"(\\.\)")) return std::nullopt;
  return descriptor_for(open_file(file, GENERIC_WRITE, share_all));
}

// For a folder, the right to write data is that to add files.
bool may_write(const fs::path& place) {
  HANDLE opened =
      open_file(place, FILE_WRITE_DATA, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (opened == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
  CloseHandle(opened);
  return true;
}

int process_number() { return static_cast<int>(GetCurrentProcessId()); }

// The lock is that no other may write it.
std::optional<Descriptor> create_locked(const fs::path& file) {
  HANDLE made = open_file(file, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, CREATE_NEW);
  if (made == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS) return std::nullopt;
  return descriptor_for(made);
}

// The process number speaks for a writer that holds no lock, but only for a while, as numbers are
// used again.
void remove_if_abandoned(const fs::path& file, int writer) {
  std::error_code failure;
  const auto age = fs::file_time_type::clock::now() - fs::last_write_time(file, failure);
  if (failure || (age < std::chrono::hours(1) && is_running(writer))) return;
  HANDLE alone = open_file(file, GENERIC_WRITE, 0, OPEN_EXISTING,
                           FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT);
  if (alone != INVALID_HANDLE_VALUE) CloseHandle(alone);
}

// A new file takes those of its folder.
void copy_permissions(const fs::path& /*old*/, const Descriptor& /*to*/) {}

// Windows replaces no file that is open, as one is while it is streamed. A virus scanner soon lets
// go.
void rename_over(const fs::path& from, const fs::path& to) {
  for (int tries = 0; tries < 20; ++tries) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) !=
        FALSE)
      return;
    if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION)
      throw_last_error();
    Sleep(50);
  }
  throw_errno(EBUSY);
}

}  // namespace navkiln
