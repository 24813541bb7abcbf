#pragma once

#include <cstdint>
#include <navkiln/kit/search/zeroed_table.hpp>
#include <utility>

namespace navkiln {

// A set of small numbers that takes no time to empty.
class VisitedSet {
 public:
  // Empties it, for numbers below `limit`.
  void begin(std::size_t limit) {
    if (++round_ != 0 && limit <= last_round_.size()) return;
    last_round_.renew(limit);
    round_ = 1;
  }

  // False if it was there already.
  bool add(std::uint32_t number) { return std::exchange(last_round_[number], round_) != round_; }
  [[nodiscard]] bool has(std::uint32_t number) const { return last_round_[number] == round_; }

 private:
  kit::ZeroedTable<std::uint32_t> last_round_;
  std::uint32_t round_ = 0;
};

}  // namespace navkiln
