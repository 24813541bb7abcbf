#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <navkiln/error.hpp>
#include <navkiln/export.hpp>
#include <string>

namespace navkiln {

// The bytes that some preparations may hold together, whichever worlds and threads they are for.
// Each gives its part back when the last version that uses it ends.
class MemoryLimit {
 public:
  explicit MemoryLimit(std::size_t bytes) : bytes_(bytes) {}

  [[nodiscard]] std::size_t used() const { return used_; }
  [[nodiscard]] std::size_t left() const { return bytes_ - used_; }

 private:
  friend class MemoryClaim;

  std::size_t bytes_;
  std::atomic<std::size_t> used_ = 0;
};

// A preparation does not fit in what is left of its `MemoryLimit`.
class NAVKILN_EXPORT OverMemoryLimit : public Error {
 public:
  OverMemoryLimit(const std::string& problem, std::size_t bytes)
      : Error(problem, "raise the limit, or choose a planner that prepares less"), needed(bytes) {}

  std::size_t needed;  // in bytes, at least
};

struct PrepareOptions {
  const std::atomic<bool>* cancel = nullptr;  // once it is true, preparing throws `Cancelled`
  std::shared_ptr<MemoryLimit> memory;        // unset: no limit
};

}  // namespace navkiln
