#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <memory>

namespace navkiln {

// The calling thread's number: the lowest from 1 that no other living thread has.
std::size_t thread_number();

// A slot for each thread, empty at first. They all end with their owner, and a new thread takes
// over that of one which has ended.
template <class T>
class PerThread {
 public:
  PerThread() = default;
  PerThread(const PerThread&) = delete;
  PerThread& operator=(const PerThread&) = delete;
  ~PerThread() {
    for (const auto& block : blocks_) delete[] block.load();
  }

  std::unique_ptr<T>& local() {
    const std::size_t number = thread_number();
    const std::size_t first = std::bit_floor(number);
    std::atomic<Slot*>& block = blocks_[std::countr_zero(first)];
    Slot* slots = block.load(std::memory_order_acquire);
    if (slots == nullptr) {
      auto made = std::make_unique<Slot[]>(first);
      if (block.compare_exchange_strong(slots, made.get())) slots = made.release();
    }
    return slots[number - first];
  }

 private:
  using Slot = std::unique_ptr<T>;

  // Block k has the 2^k numbers from 2^k, so no slot ever moves.
  std::array<std::atomic<Slot*>, 24> blocks_{};
};

}  // namespace navkiln
