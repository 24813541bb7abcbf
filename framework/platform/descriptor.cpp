#include "descriptor.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace navkiln {

void throw_errno() { throw_errno(errno); }
void throw_errno(int code) { throw std::system_error(code, std::generic_category()); }

Descriptor::~Descriptor() {
  if (handle_ >= 0) close(handle_);
}

std::string Descriptor::read_all(std::size_t most) const {
  struct stat status{};
  if (fstat(handle_, &status) != 0) throw_errno();
  if (S_ISDIR(status.st_mode)) throw_errno(EISDIR);
  if (std::cmp_greater(status.st_size, most)) throw_errno(EFBIG);

  // A pipe has no size, so read on until the end.
  std::string content(status.st_size + 4096, '\0');
  std::size_t filled = 0;
  while (const ssize_t count = read(handle_, &content[filled], content.size() - filled)) {
    if (count < 0 && errno != EINTR) throw_errno();
    if (count > 0) filled += count;
    if (filled > most) throw_errno(EFBIG);
    if (filled == content.size()) content.resize(std::min(2 * filled, most + 1));
  }
  content.resize(filled);
  return content;
}

std::uint64_t Descriptor::size() const {
  struct stat status{};
  if (fstat(handle_, &status) != 0) throw_errno();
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

}  // namespace navkiln
