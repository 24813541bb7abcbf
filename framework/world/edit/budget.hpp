#pragma once

#include <cstdint>
#include <navkiln/world_edit.hpp>
#include <string>

namespace navkiln::carving {

// Limits the work of one change. A step is about one test of a point against a line. Steps are
// counted, and not time, so that the same edits are taken or refused on any machine.
class Budget {
 public:
  explicit Budget(std::uint64_t steps) : limit_(steps), left_(steps) {}

  void spend(std::uint64_t steps) {
    if (steps > left_) refuse();
    left_ -= steps;
  }

 private:
  [[noreturn]] void refuse() const {
    throw OverEditBudget(
        "carving or baking these edits takes more than the limit of " + std::to_string(limit_) +
            " steps, so nothing was changed",
        "use shapes with fewer corners, or fewer that overlap in one polygon, or less geometry");
  }

  std::uint64_t limit_;
  std::uint64_t left_;
};

}  // namespace navkiln::carving
