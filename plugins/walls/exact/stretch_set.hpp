#pragma once

#include <navkiln/id.hpp>

#include "stretch.hpp"

namespace navkiln::walls {

// A union of stretches, in order. It is made for a few.
class StretchSet {
 public:
  explicit StretchSet(Memory* memory) : parts_(memory) {}

  [[nodiscard]] auto begin() const { return parts_.begin(); }
  [[nodiscard]] auto end() const { return parts_.end(); }
  [[nodiscard]] bool empty() const { return parts_.empty(); }
  void clear() { parts_.clear(); }

  [[nodiscard]] bool holds(Stretch stretch) const {
    const auto part = std::ranges::lower_bound(parts_, stretch.last, {}, &Stretch::last);
    return part != parts_.end() && part->first <= stretch.first;
  }

  // False for a stretch of no length.
  bool add(Stretch stretch) {
    if (stretch.first >= stretch.last) return false;
    const auto first = std::ranges::lower_bound(parts_, stretch.first, {}, &Stretch::last);
    auto last = first;
    for (; last != parts_.end() && last->first <= stretch.last; ++last) {
      stretch = {std::min(stretch.first, last->first), std::max(stretch.last, last->last)};
    }
    if (first == last) {
      parts_.insert(first, stretch);
    } else {
      *first = stretch;
      parts_.erase(first + 1, last);
    }
    return true;
  }

  void remove(const StretchSet& other) {
    for (const Stretch gap : other) {
      for (std::size_t i = parts_.size(); i-- > 0;) {
        const Stretch part = parts_[i];
        if (part.last <= gap.first || gap.last <= part.first) continue;
        parts_.erase(parts_.begin() + static_cast<std::ptrdiff_t>(i));
        add({part.first, gap.first});
        add({gap.last, part.last});
      }
    }
  }

 private:
  Array<Stretch> parts_;
};

}  // namespace navkiln::walls
