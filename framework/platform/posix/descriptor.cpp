#include "descriptor.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace navkiln {

void throw_errno() { throw_errno(errno); }
void throw_errno(int code) {
  throw std::system_error(code == EDQUOT ? ENOSPC : code, std::generic_category());
}

Descriptor::~Descriptor() {
  if (handle_ >= 0) close(handle_);
}

std::size_t Descriptor::read_some(std::span<char> bytes) const {
  while (true) {
    const ssize_t count = read(handle_, bytes.data(), bytes.size());
    if (count >= 0) return count;
    if (errno != EINTR) throw_errno();
  }
}

std::uint64_t Descriptor::size() const {
  struct stat status{};
  if (fstat(handle_, &status) != 0) throw_errno();
  if (S_ISDIR(status.st_mode)) throw_errno(EISDIR);
  return status.st_size;
}

void Descriptor::read_at(std::uint64_t offset, std::span<char> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = pread(handle_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count == 0) throw_errno(ENODATA);
    if (count < 0 && errno != EINTR) throw_errno();
    if (count < 0) continue;
    offset += count;
    bytes = bytes.subspan(count);
  }
}

void Descriptor::write_all(std::string_view content) const {
  while (!content.empty()) {
    const ssize_t count = write(handle_, content.data(), content.size());
    if (count < 0 && errno != EINTR) throw_errno();
    if (count > 0) content.remove_prefix(count);
  }
}

void Descriptor::sync() const {
  if (fsync(handle_) != 0 && errno != EINVAL) throw_errno();
}

}  // namespace navkiln
