#include "system_memory.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <cstdlib>

#include "system_field.hpp"

namespace navkiln {
namespace {

std::uint64_t bytes_in(const std::string& file, std::string_view kilobytes_field) {
  return std::strtoull(system_field(file, kilobytes_field).c_str(), nullptr, 10) * 1024;
}

}  // namespace

std::uint64_t installed_memory() { return bytes_in("/proc/meminfo", "MemTotal"); }
std::uint64_t resident_memory() { return bytes_in("/proc/self/status", "VmRSS"); }

std::uint64_t heap_in_use() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

std::uint64_t peak_memory(int process) {
  return bytes_in(process == 0 ? "/proc/self/status" : fmt::format("/proc/{}/status", process),
                  "VmHWM");
}

std::uint64_t address_space_limit() {
  rlimit cap{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &cap);
  return cap.rlim_cur == RLIM_INFINITY ? UINT64_MAX : cap.rlim_cur;
}

void limit_heaps(int count) { mallopt(M_ARENA_MAX, count); }

void* allocate_huge_pages(std::size_t size) {
  void* const bytes = std::aligned_alloc(huge_page, size);
  if (bytes != nullptr) madvise(bytes, size, MADV_HUGEPAGE);
  return bytes;
}

}  // namespace navkiln
