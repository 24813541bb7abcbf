#include "locks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "lock_calls.hpp"
#include "system.hpp"

namespace navkiln {

Descriptor lock_file(const std::filesystem::path& file) {
  return take_lock(file, true).value_or(Descriptor());
}

CoreLease::CoreLease(const std::filesystem::path& folder, int count, int turn) {
  static const std::vector<Core> cores = allowed_cores();
  const std::size_t wanted = std::min<std::size_t>(count, cores.size());
  while (true) {
    // From the last core down, since the first takes most of the system's interrupts.
    for (std::size_t i = 0; i < cores.size() && locks_.size() < wanted; ++i) {
      const Core& core = cores[cores.size() - 1 - (turn * wanted + i) % cores.size()];
      auto lock = take_lock(folder / fmt::format("{}-core-{}", host_name(), core.name), false);
      if (!lock) continue;
      locks_.push_back(std::move(*lock));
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
