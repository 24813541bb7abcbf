#include "per_thread.hpp"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "thread_own.hpp"

namespace navkiln {
namespace {

struct Numbers {
  std::mutex mutex;
  std::vector<bool> taken{true};
};

// Never destroyed, since threads may end after `main` has.
Numbers& numbers() {
  static auto* const all = new Numbers;
  return *all;
}

thread_local std::size_t own_number = 0;
thread_local bool has_asked = false;

// A thread that asks again after this, from another destructor, keeps its new number for good.
struct NumberReturner {
  std::size_t number = 0;

  ~NumberReturner() {
    const std::lock_guard lock(numbers().mutex);
    numbers().taken[number] = false;
    own_number = 0;
  }
};

}  // namespace

std::size_t thread_number() {
  if (own_number != 0) return own_number;
  auto& [mutex, taken] = numbers();
  const std::lock_guard lock(mutex);
  const std::size_t number = std::find(taken.begin(), taken.end(), false) - taken.begin();
  taken.resize(std::max(taken.size(), number + 1));
  taken[number] = true;
  if (!std::exchange(has_asked, true)) thread_own<NumberReturner>().number = number;
  return own_number = number;
}

}  // namespace navkiln
