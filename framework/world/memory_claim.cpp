#include "memory_claim.hpp"

#include <fmt/core.h>

#include <utility>

namespace navkiln {

MemoryClaim::MemoryClaim(std::shared_ptr<MemoryLimit> limit, std::string planner, std::size_t bytes)
    : limit_(std::move(limit)), planner_(std::move(planner)) {
  resize(bytes);
}

MemoryClaim::~MemoryClaim() {
  if (limit_) limit_->used_ -= bytes_;
}

void MemoryClaim::resize(std::size_t bytes) {
  if (!limit_) return;
  std::size_t used = limit_->used_;
  while (bytes <= limit_->bytes_ - (used - bytes_)) {
    if (!limit_->used_.compare_exchange_weak(used, used - bytes_ + bytes)) continue;
    bytes_ = bytes;
    return;
  }
  throw OverMemoryLimit(
      fmt::format("{} needs at least {:.1f} MB, which is more than the memory limit has left",
                  planner_, static_cast<double>(bytes) / (1 << 20)),
      bytes);
}

}  // namespace navkiln
