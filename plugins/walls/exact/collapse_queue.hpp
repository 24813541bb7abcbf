#pragma once

#include <bit>
#include <navkiln/outlines.hpp>
#include <optional>
#include <queue>
#include <utility>

namespace navkiln::walls {

// A vertex goes, or else the edge that starts at it shrinks to where its neighbours meet.
struct Collapse {
  VertexId vertex;
  bool to_meeting = false;
};

// Collapses, the least loss of floor first. Each is one word, so the heap compares without a
// branch.
class CollapseQueue {
 public:
  CollapseQueue(std::size_t vertices, Memory* memory)
      : waiting_(2 * vertices, none, memory), heap_(memory) {}

  // Replaces what was said of that collapse before. With no loss, it is withdrawn.
  void set(Collapse collapse, std::optional<double> loss) {
    const std::uint32_t number = 2 * collapse.vertex.value + (collapse.to_meeting ? 1 : 0);
    // Floats that are not negative have the order of their bits.
    const std::uint32_t bits =
        loss ? std::bit_cast<std::uint32_t>(static_cast<float>(std::abs(*loss))) : none;
    if (std::exchange(waiting_[number], bits) != bits && loss)
      heap_.push(std::uint64_t{bits} << 32 | number);
  }

  std::optional<Collapse> pop() {
    while (!heap_.empty()) {
      const auto number = static_cast<std::uint32_t>(heap_.top());
      const bool is_current = waiting_[number] == heap_.top() >> 32;
      heap_.pop();
      if (!is_current) continue;
      waiting_[number] = none;
      return Collapse{VertexId(number / 2), number % 2 == 1};
    }
    return {};
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  Array<std::uint32_t> waiting_;  // the loss of each collapse
  std::priority_queue<std::uint64_t, Array<std::uint64_t>, std::greater<>> heap_;
};

}  // namespace navkiln::walls
