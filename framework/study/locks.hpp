#pragma once

#include <filesystem>
#include <vector>

#include "descriptor.hpp"

// Locks between the shards of a study. They end with their process, however that ends. Where a file
// system has no locks, each is granted: work may then be done twice, but none is lost.
namespace navkiln::study {

// Waits for its turn.
Descriptor lock_file(const std::filesystem::path& file);

// Processor cores of this machine that no other shard is using.
class CoreLease {
 public:
  // Waits for `count` of the cores that this process may use, or for all if those are fewer. Shards
  // start looking at different places, by `turn`.
  CoreLease(const std::filesystem::path& folder, int count, int turn);

  // One logical processor for each core.
  [[nodiscard]] const std::vector<int>& processors() const { return processors_; }

 private:
  std::vector<Descriptor> locks_;
  std::vector<int> processors_;
};

}  // namespace navkiln::study
