#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace navkiln {

// A set of small numbers that takes no time to empty.
class VisitedSet {
 public:
  // Empties it, for numbers below `limit`.
  void begin(std::size_t limit) {
    if (++round_ == 0) {
      last_round_.clear();
      round_ = 1;
    }
    if (last_round_.size() < limit) last_round_.resize(limit);
  }

  // False if it was there already.
  bool add(std::uint32_t number) { return std::exchange(last_round_[number], round_) != round_; }
  [[nodiscard]] bool has(std::uint32_t number) const { return last_round_[number] == round_; }

 private:
  std::vector<std::uint32_t> last_round_;
  std::uint32_t round_ = 0;
};

}  // namespace navkiln
