#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

#include "streamed_edits.hpp"
#include "turn_queue.hpp"
#include "version.hpp"

namespace navkiln {

// Which version of one world is the newest. An edit is worked out aside, and then published.
class Timeline {
 public:
  Timeline(std::shared_ptr<const SharedState> shared_state, std::shared_ptr<const Version> version)
      : shared_state_(std::move(shared_state)),
        newest_(std::move(version)),
        address_(newest_.get()),
        is_streamed_(newest_->stream() != nullptr) {}

  static Timeline& of(World& world) { return *world.timeline_; }
  static const Timeline& of(const WorldView& view) { return *view.timeline_; }
  static WorldView view_of(std::shared_ptr<Timeline> timeline) {
    return WorldView(std::move(timeline));
  }

  [[nodiscard]] const SharedState& shared_state() const { return *shared_state_; }
  [[nodiscard]] const std::shared_ptr<const SharedState>& share_state() const {
    return shared_state_;
  }

  // If so, its versions have no ground of their own.
  [[nodiscard]] bool is_streamed() const { return is_streamed_; }
  [[nodiscard]] const streaming::StreamedCalls* streamed() const {
    return is_streamed_ ? shared_state_->streamed : nullptr;
  }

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

  // Edits take turns. Only whose turn it is may call `draft` and `publish`.
  [[nodiscard]] TurnQueue::Place join_editors() { return editors_.join(); }

  // The swap, if given, comes before the edits.
  [[nodiscard]] std::shared_ptr<const Version> draft(std::span<const WorldEdit> edits,
                                                     const EditOptions& options,
                                                     const TileSwap* swap = nullptr) const {
    if (is_streamed_) return streaming::with_edits(*shared_state_, newest(), edits, options);
    return std::make_shared<const Version>(newest(), edits, options, swap);
  }

  void publish(std::shared_ptr<const Version> version) {
    const std::lock_guard lock(publishing_);
    newest_.swap(version);  // so that the old one is not freed while readers are kept out
    address_.store(newest_.get(), std::memory_order_release);
  }

  // If anything is refused, nothing changes.
  std::shared_ptr<const Version> apply(std::span<const WorldEdit> edits,
                                       const EditOptions& options = {},
                                       const TileSwap* swap = nullptr) {
    const TurnQueue::Place place = join_editors();
    place.wait();
    std::shared_ptr<const Version> next = draft(edits, options, swap);
    publish(next);
    return next;
  }

 private:
  std::shared_ptr<const SharedState> shared_state_;
  TurnQueue editors_;
  mutable std::mutex publishing_;  // held only to copy or replace the pointer
  std::shared_ptr<const Version> newest_;
  std::atomic<const Version*> address_;
  bool is_streamed_;
};

}  // namespace navkiln
