#include "locks.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <map>
#include <thread>

#include "system.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

Descriptor open_lock(const fs::path& file) {
  return Descriptor(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
}

struct Core {
  int name = 0;  // its first logical processor; hyperthreads of one core would compete
  int processor = 0;
};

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

}  // namespace

Descriptor lock_file(const fs::path& file) {
  Descriptor lock = open_lock(file);
  while (flock(lock.get(), LOCK_EX) != 0 && errno == EINTR) continue;
  return lock;
}

CoreLease::CoreLease(const fs::path& folder, int count, int turn) {
  static const std::vector<Core> cores = allowed_cores();
  const std::size_t wanted = std::min<std::size_t>(count, cores.size());
  while (true) {
    // From the last core down, since the first takes most of the system's interrupts.
    for (std::size_t i = 0; i < cores.size() && locks_.size() < wanted; ++i) {
      const Core& core = cores[cores.size() - 1 - (turn * wanted + i) % cores.size()];
      Descriptor lock = open_lock(folder / fmt::format("{}-core-{}", host_name(), core.name));
      if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) continue;
      locks_.push_back(std::move(lock));
      processors_.push_back(core.processor);
    }
    if (locks_.size() == wanted) return;
    // Holding some while waiting for the rest could block two processes for good.
    locks_.clear();
    processors_.clear();
    std::this_thread::sleep_for(std::chrono::milliseconds(20 + turn % 13));
  }
}

}  // namespace navkiln
