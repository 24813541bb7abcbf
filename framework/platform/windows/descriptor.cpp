#include "descriptor.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "win32.hpp"

namespace navkiln {
namespace {

DWORD part_of(std::size_t size) { return static_cast<DWORD>(std::min<std::size_t>(size, 1 << 30)); }

// `place` is null for the file's own position.
std::size_t read_part(HANDLE file, std::span<char> bytes, OVERLAPPED* place) {
  DWORD count = 0;
  check(ReadFile(file, bytes.data(), part_of(bytes.size()), &count, place) != FALSE ||
        GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE);
  return count;
}

}  // namespace

void throw_errno() { throw_errno(errno); }
void throw_errno(int code) { throw std::system_error(code, std::generic_category()); }

void throw_last_error() {
  switch (const DWORD code = GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
      throw_errno(ENOENT);
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
      throw_errno(EACCES);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      throw_errno(ENOSPC);
    default:
      throw std::system_error(static_cast<int>(code), std::system_category());
  }
}

Descriptor descriptor_for(HANDLE handle) {
  check(handle != INVALID_HANDLE_VALUE);
  const int number = _open_osfhandle(std::bit_cast<std::intptr_t>(handle), _O_NOINHERIT);
  if (number < 0) CloseHandle(handle);
  return Descriptor::checked(number);
}

Descriptor::~Descriptor() {
  if (handle_ >= 0) _close(handle_);
}

std::size_t Descriptor::read_some(std::span<char> bytes) const {
  return read_part(handle_of(*this), bytes, nullptr);
}

std::uint64_t Descriptor::size() const {
  LARGE_INTEGER bytes{};
  if (GetFileType(handle_of(*this)) == FILE_TYPE_DISK)
    check(GetFileSizeEx(handle_of(*this), &bytes));
  return bytes.QuadPart;
}

void Descriptor::read_at(std::uint64_t offset, std::span<char> bytes) const {
  while (!bytes.empty()) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    const std::size_t count = read_part(handle_of(*this), bytes, &place);
    if (count == 0) throw_errno(ENODATA);
    offset += count;
    bytes = bytes.subspan(count);
  }
}

void Descriptor::write_all(std::string_view content) const {
  for (DWORD count = 0; !content.empty(); content.remove_prefix(count)) {
    check(WriteFile(handle_of(*this), content.data(), part_of(content.size()), &count, nullptr));
  }
}

void Descriptor::sync() const { check(FlushFileBuffers(handle_of(*this))); }

}  // namespace navkiln
