#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <navkiln/id.hpp>

namespace navkiln::ratio_split {

// Ranges of a line, found by a place that they hold. Each level of bins is half as fine as the one
// before, and a range goes into the finest at which it needs only two.
class RangeBins {
 public:
  // For about `count` ranges between `low` and `high`.
  RangeBins(double low, double high, std::size_t count, Memory* memory)
      : finest_(std::bit_ceil(count)),
        low_(low),
        per_unit_(high > low ? static_cast<double>(finest_ - 1) / (high - low) : 0),
        newest_(2 * finest_, memory),
        entries_(memory) {}

  void add(double low, double high, std::uint32_t item) {
    std::size_t first = leaf_of(low);
    std::size_t last = leaf_of(high);
    for (; last - first > 1; last /= 2) first /= 2;
    for (std::size_t bin = first; bin <= last; ++bin) {
      newest_[bin] = entries_.add({item, newest_[bin]});
    }
  }

  // Shows `keep` each item whose range may hold `place`, and forgets those for which it is false.
  template <class Keep>
  void visit(double place, Keep keep) {
    for (std::size_t bin = leaf_of(place); bin > 0; bin /= 2) {
      for (EntryId* link = &newest_[bin]; link->valid();) {
        Entry& entry = entries_[*link];
        if (keep(entry.item)) {
          link = &entry.older;
        } else {
          *link = entry.older;
        }
      }
    }
  }

 private:
  using EntryId = Id<struct EntryTag>;
  struct Entry {
    std::uint32_t item = 0;
    EntryId older;
  };

  [[nodiscard]] std::size_t leaf_of(double place) const {
    return finest_ + std::min(finest_ - 1, static_cast<std::size_t>((place - low_) * per_unit_));
  }

  std::size_t finest_;  // bins on that level
  double low_;
  double per_unit_;
  Array<EntryId> newest_;  // for each bin, numbered as in a binary heap
  Table<EntryId, Entry> entries_;
};

}  // namespace navkiln::ratio_split
