// Under `./dev tsan`, oneTBB's containers take their memory from the ordinary heap. ThreadSanitizer
// cannot see oneTBB's own heap free a block, and would take the next use of it for a race.
#pragma once

#include <cstddef>
#include <new>

namespace tbb::detail::r1 {

inline void* allocate_memory(std::size_t size) { return ::operator new(size); }
inline void deallocate_memory(void* block) { ::operator delete(block); }

}  // namespace tbb::detail::r1

#include <oneapi/tbb/enumerable_thread_specific.h>
