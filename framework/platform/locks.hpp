#pragma once

#include <filesystem>
#include <vector>

#include "descriptor.hpp"

// Locks between processes. They end with their process, however that ends. Where a file
// system has no locks, each is granted: work may then be done twice, but none is lost.
namespace navkiln {

// Waits for its turn.
Descriptor lock_file(const std::filesystem::path& file);

// Processor cores of this machine that no other holder of a lease is using.
class CoreLease {
 public:
  // Waits for `count` of the cores that this process may use, or for all if those are fewer.
  // Holders start looking at different places, by `turn`.
  CoreLease(const std::filesystem::path& folder, int count, int turn);

  // One logical processor for each core.
  [[nodiscard]] const std::vector<int>& processors() const { return processors_; }

 private:
  std::vector<Descriptor> locks_;
  std::vector<int> processors_;
};

}  // namespace navkiln
