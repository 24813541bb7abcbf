#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace navkiln::kit {

// The open list of a best-first search: a 4-ary heap of nodes, cheapest first. An entry is one
// integer, the upper half of its key above its node, so keys are rounded down to about six digits.
// A search that reopens nodes and stops by `lowest_key` is exact all the same.
class OpenList {
 public:
  void clear() {
    heap_.clear();
    front_ = none;
  }
  [[nodiscard]] bool empty() const { return front_ == none && heap_.empty(); }

  // No key in the list is lower.
  [[nodiscard]] double lowest_key() const {
    return std::bit_cast<double>((front_ == none ? heap_[0] : front_) & key_bits);
  }

  // `key` is not negative. A node may be in the list several times.
  void push(double key, std::uint32_t node) {
    Entry entry = (std::bit_cast<Entry>(key) & key_bits) | node;
    if (entry < front_ && (heap_.empty() || entry < heap_[0])) std::swap(entry, front_);
    if (entry == none) return;
    heap_.push_back(entry);
    rise(heap_.size() - 1, entry);
  }

  std::uint32_t pop() {
    return static_cast<std::uint32_t>(front_ == none ? pop_heap() : std::exchange(front_, none));
  }

 private:
  using Entry = std::uint64_t;
  static constexpr Entry none = UINT64_MAX;
  static constexpr Entry key_bits = none << 32;

  void rise(std::size_t hole, Entry entry) {
    for (; hole > 0 && entry < heap_[(hole - 1) / 4]; hole = (hole - 1) / 4) {
      heap_[hole] = heap_[(hole - 1) / 4];
    }
    heap_[hole] = entry;
  }

  // The hole sinks to the bottom with no unpredictable branch, and the last entry rises from there.
  Entry pop_heap() {
    const Entry lowest = heap_[0];
    const Entry last = heap_.back();
    const std::size_t size = heap_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size; child = 4 * hole + 1) {
      const std::size_t first = lower_of(child, std::min(child + 1, size - 1));
      const std::size_t second =
          lower_of(std::min(child + 2, size - 1), std::min(child + 3, size - 1));
      const std::size_t next = lower_of(first, second);
      heap_[hole] = heap_[next];
      hole = next;
    }
    rise(hole, last);
    heap_.pop_back();
    return lowest;
  }

  [[nodiscard]] std::size_t lower_of(std::size_t a, std::size_t b) const {
    return heap_[b] < heap_[a] ? b : a;
  }

  std::vector<Entry> heap_;
  Entry front_ = none;  // lower than all in the heap: a step toward the goal never enters it
};

}  // namespace navkiln::kit
