#pragma once

#include <cstddef>
#include <memory>
#include <navkiln/preparing.hpp>
#include <string>

namespace navkiln {

// One preparation's part of a memory limit, which it holds until it ends.
class MemoryClaim {
 public:
  // Without a limit it allows anything. `planner` is for the message.
  MemoryClaim(std::shared_ptr<MemoryLimit> limit, std::string planner, std::size_t bytes = 0);
  MemoryClaim(const MemoryClaim&) = delete;
  MemoryClaim& operator=(const MemoryClaim&) = delete;
  ~MemoryClaim();

  // Throws `OverMemoryLimit`, and stays as it was, if there is no room.
  void resize(std::size_t bytes);

 private:
  std::shared_ptr<MemoryLimit> limit_;
  std::string planner_;
  std::size_t bytes_ = 0;
};

}  // namespace navkiln
