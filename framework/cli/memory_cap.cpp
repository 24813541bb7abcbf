#include "memory_cap.hpp"

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <climits>
#include <thread>

namespace navkiln::cli {
namespace {

// How many shares of that size the cap has, and at least one.
int shares_of_cap(rlim_t megabytes) {
  rlimit cap{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &cap);
  return static_cast<int>(std::clamp<rlim_t>((cap.rlim_cur >> 20) / megabytes, 1, INT_MAX));
}

}  // namespace

void share_heaps_under_cap() {
#ifdef M_ARENA_MAX
  if (const int heaps = shares_of_cap(512); heaps < INT_MAX) mallopt(M_ARENA_MAX, heaps);
#endif
}

int threads_under_cap(int wanted) {
  // A thread of the viewer's stands for five stacks and a tile's scratch memory: about 64 MB.
  const int most = shares_of_cap(192);
  const int count = wanted > 0 ? wanted : static_cast<int>(std::thread::hardware_concurrency());
  return count > most ? most : wanted;
}

}  // namespace navkiln::cli
