#include "lock_calls.hpp"

#include <bit>

#include "win32.hpp"

namespace navkiln {

std::optional<Descriptor> take_lock(const std::filesystem::path& file, bool waits) {
  HANDLE opened = CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (opened == INVALID_HANDLE_VALUE) return Descriptor();
  Descriptor lock = descriptor_for(opened);
  OVERLAPPED start{};
  const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (waits ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
  if (LockFileEx(opened, flags, 0, 1, 0, &start) == FALSE && GetLastError() == ERROR_LOCK_VIOLATION)
    return std::nullopt;
  return lock;
}

// Of this process's group of up to 64 processors.
std::vector<Core> allowed_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  DWORD size = 0;
  GetLogicalProcessorInformation(nullptr, &size);
  std::vector<SYSTEM_LOGICAL_PROCESSOR_INFORMATION> parts(
      size / sizeof(SYSTEM_LOGICAL_PROCESSOR_INFORMATION));
  GetLogicalProcessorInformation(parts.data(), &size);
  std::vector<Core> cores;
  for (const auto& part : parts) {
    if (part.Relationship != RelationProcessorCore || (part.ProcessorMask & allowed) == 0) continue;
    cores.push_back(
        {std::countr_zero(part.ProcessorMask), std::countr_zero(part.ProcessorMask & allowed)});
  }
  return cores;
}

}  // namespace navkiln
