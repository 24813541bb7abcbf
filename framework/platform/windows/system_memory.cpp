#include "system_memory.hpp"

#include <cstdlib>

#include "win32.hpp"

// It needs windows.h first.
#include <psapi.h>

namespace navkiln {
namespace {

PROCESS_MEMORY_COUNTERS counters_of(HANDLE process) {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(process, &counters, sizeof counters);
  return counters;
}

}  // namespace

std::uint64_t installed_memory() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

std::uint64_t resident_memory() { return counters_of(GetCurrentProcess()).WorkingSetSize; }

// The pages that are committed, which is the nearest that Windows counts.
std::uint64_t heap_in_use() { return counters_of(GetCurrentProcess()).PagefileUsage; }

std::uint64_t peak_memory(int process) {
  if (process == 0) return counters_of(GetCurrentProcess()).PeakWorkingSetSize;
  HANDLE found = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, process);
  return found != nullptr ? counters_of(owned(found).get()).PeakWorkingSetSize : 0;
}

std::uint64_t address_space_limit() { return UINT64_MAX; }

void limit_heaps(int /*count*/) {}

// Large pages take a privilege that users lack.
void* allocate_huge_pages(std::size_t size) { return std::malloc(size); }

}  // namespace navkiln
