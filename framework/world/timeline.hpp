#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

#include "version.hpp"

namespace navkiln {

// Which version of one world is the newest. An edit is worked out aside, and then published.
class Timeline {
 public:
  Timeline(std::shared_ptr<const SharedState> shared_state, std::shared_ptr<const Version> version)
      : shared_state_(std::move(shared_state)),
        newest_(std::move(version)),
        address_(newest_.get()) {}

  static Timeline& of(World& world) { return *world.timeline_; }

  [[nodiscard]] const SharedState& shared_state() const { return *shared_state_; }

  [[nodiscard]] std::shared_ptr<const Version> newest() const {
    const std::lock_guard lock(publishing_);
    return newest_;
  }

  // Sets `pin` to the newest version. If it is that already, threads write to nothing they share.
  void refresh(std::shared_ptr<const Version>& pin) const {
    if (pin.get() != address_.load(std::memory_order_acquire)) pin = newest();
  }

  [[nodiscard]] std::shared_ptr<Timeline> branch() const {
    return std::make_shared<Timeline>(shared_state_, newest());
  }

  // The swap, if given, comes before the edits. If anything is refused, nothing changes.
  std::shared_ptr<const Version> apply(std::span<const WorldEdit> edits,
                                       std::uint64_t budget = UINT64_MAX,
                                       const TileSwap* swap = nullptr) {
    const std::lock_guard turn(editing_);
    const auto earlier = newest();  // so that it is not freed while readers are kept out
    auto next = std::make_shared<const Version>(earlier, edits, budget, swap);
    const std::lock_guard lock(publishing_);
    newest_ = next;
    address_.store(next.get(), std::memory_order_release);
    return next;
  }

 private:
  std::shared_ptr<const SharedState> shared_state_;
  std::mutex editing_;
  mutable std::mutex publishing_;  // held only to copy or replace the pointer
  std::shared_ptr<const Version> newest_;
  std::atomic<const Version*> address_;
};

}  // namespace navkiln
