// Replaces `operator new` for the whole program, and so is a library of its own that a game links
// only if it wants that. The other forms of `new` and `delete` call these by default.
#include <navkiln/navkiln.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <memory>
#include <navkiln/kit/search/zeroed_table.hpp>
#include <new>

namespace {

constexpr NavkilnAllocator system_allocator{
    .allocate = [](void* /*user*/, size_t size, size_t /*alignment*/) { return std::malloc(size); },
    .release = [](void* /*user*/, void* block, size_t /*size*/) { std::free(block); }};

// Those that were given are kept for good, since their blocks may outlive them.
struct Given {
  NavkilnAllocator allocator;
  const Given* earlier;
};

constexpr Given at_start{system_allocator, nullptr};
std::atomic<const Given*> current = &at_start;

// It lies just before what the caller gets.
struct alignas(std::max_align_t) Header {
  const NavkilnAllocator* owner;
  void* block;
  std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment) {
  const std::size_t extra = sizeof(Header) + std::max(alignment, alignof(Header)) - alignof(Header);
  if (size > SIZE_MAX - extra) throw std::bad_alloc();
  const NavkilnAllocator* owner = &current.load()->allocator;
  void* block = owner->allocate(owner->user, size + extra, alignof(Header));
  if (block == nullptr && std::uncaught_exceptions() > 0) {
    owner = &system_allocator;  // a second exception, from a destructor, would end the program
    block = std::malloc(size + extra);
  }
  if (block == nullptr) throw std::bad_alloc();
  void* start = static_cast<Header*>(block) + 1;
  std::size_t space = size + extra - sizeof(Header);
  std::align(alignment, size, start, space);
  std::construct_at(static_cast<Header*>(start) - 1, Header{owner, block, size + extra});
  return start;
}

void release(void* start) {
  if (start == nullptr) return;
  const auto [owner, block, size] = *(static_cast<Header*>(start) - 1);
  owner->release(owner->user, block, size);
}

}  // namespace

NavkilnStatus navkiln_set_allocator(const NavkilnAllocator* allocator) {
  if (allocator == nullptr) allocator = &system_allocator;
  if (allocator->allocate == nullptr || allocator->release == nullptr) return NAVKILN_BAD_INPUT;
  auto* const given = static_cast<Given*>(std::malloc(sizeof(Given)));
  if (given == nullptr) return NAVKILN_OUT_OF_MEMORY;
  current = std::construct_at(given, Given{*allocator, current});
  navkiln::kit::pages_come_lazily = false;
  return NAVKILN_OK;
}

void* operator new(std::size_t size) { return allocate(size, 1); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* start) noexcept { release(start); }
void operator delete(void* start, std::size_t /*size*/) noexcept { release(start); }
void operator delete(void* start, std::align_val_t /*alignment*/) noexcept { release(start); }
void operator delete(void* start, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  release(start);
}
