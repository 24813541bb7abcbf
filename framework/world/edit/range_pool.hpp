#pragma once

#include <algorithm>
#include <navkiln/id.hpp>
#include <vector>

namespace navkiln::carving {

// Hands out runs of ids, the lowest that fit first, so that numbers stay small.
template <class IdType>
class RangePool {
 public:
  explicit RangePool(std::uint32_t taken) : end_(taken) {}

  // Every id that is taken is below this.
  [[nodiscard]] std::uint32_t limit() const { return end_.value; }

  IdRange<IdType> take(std::size_t size) {
    const auto count = static_cast<std::uint32_t>(size);
    if (count == 0) return {};
    const auto gap = std::find_if(gaps_.begin(), gaps_.end(),
                                  [&](IdRange<IdType> range) { return range.size() >= count; });
    IdType& next = gap == gaps_.end() ? end_ : gap->first;
    const IdRange<IdType> taken{next, next + count};
    next = taken.last;
    if (gap != gaps_.end() && gap->empty()) gaps_.erase(gap);
    return taken;
  }

  void give_back(IdRange<IdType> range) {
    if (range.empty()) return;
    auto next = std::partition_point(gaps_.begin(), gaps_.end(),
                                     [&](IdRange<IdType> gap) { return gap.first < range.first; });
    if (next != gaps_.end() && next->first == range.last) {
      range.last = next->last;
      next = gaps_.erase(next);
    }
    if (next != gaps_.begin() && (next - 1)->last == range.first) {
      range.first = (next - 1)->first;
      next = gaps_.erase(next - 1);
    }
    if (range.last == end_) {
      end_ = range.first;
    } else {
      gaps_.insert(next, range);
    }
  }

  void give_back(IdType id) { give_back({id, id + 1}); }

 private:
  IdType end_;
  std::vector<IdRange<IdType>> gaps_;  // in order, and no two touch
};

}  // namespace navkiln::carving
