#include "lock_calls.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/file.h>

#include <cerrno>
#include <fstream>
#include <map>

namespace navkiln {

std::optional<Descriptor> take_lock(const std::filesystem::path& file, bool waits) {
  Descriptor lock(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  while (flock(lock.get(), LOCK_EX | (waits ? 0 : LOCK_NB)) != 0) {
    if (errno == EWOULDBLOCK && !waits) return std::nullopt;
    if (errno != EINTR) break;
  }
  return lock;
}

std::vector<Core> allowed_cores() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::map<int, int> by_name;
  for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
    if (!CPU_ISSET(processor, &allowed)) continue;
    int name = processor;
    std::ifstream(
        fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", processor)) >>
        name;
    by_name.emplace(name, processor);
  }
  std::vector<Core> cores;
  cores.reserve(by_name.size());
  for (const auto& [name, processor] : by_name) cores.push_back({name, processor});
  return cores;
}

}  // namespace navkiln
