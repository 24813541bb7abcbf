#include "memory_cap.hpp"

#include <algorithm>
#include <climits>

#include "system.hpp"
#include "system_memory.hpp"

namespace navkiln::cli {
namespace {

// How many shares of that size the cap has, and at least one.
int shares_of_cap(std::uint64_t megabytes) {
  return static_cast<int>(
      std::clamp<std::uint64_t>((address_space_limit() >> 20) / megabytes, 1, INT_MAX));
}

}  // namespace

void share_heaps_under_cap() {
  if (const int heaps = shares_of_cap(512); heaps < INT_MAX) limit_heaps(heaps);
}

int threads_under_cap(int wanted) {
  // A thread of the viewer's stands for five stacks and a tile's scratch memory: about 64 MB.
  const int most = shares_of_cap(192);
  const int count = wanted > 0 ? wanted : usable_processors();
  return count > most ? most : wanted;
}

}  // namespace navkiln::cli
