#include "arena.hpp"

#include <algorithm>
#include <cstdlib>
#include <navkiln/kit/search/zeroed_table.hpp>

#include "system_memory.hpp"

namespace navkiln {
namespace {

constexpr std::size_t first_block_size = std::size_t{64} << 10;
constexpr std::size_t largest_in_arena = std::size_t{8} << 20;

}  // namespace

// Touching a tile's memory for the first time takes as long as baking it, unless the pages are
// huge. What is never touched costs nothing, so a large block has room to spare.
Arena::Block Arena::new_block(std::size_t size) {
  if (size < huge_page / 2 || !kit::pages_come_lazily) {
    return {
        {static_cast<std::byte*>(::operator new(size)), [](void* all) { ::operator delete(all); }},
        size};
  }
  size = (size / huge_page + 8) * huge_page;
  void* const bytes = allocate_huge_pages(size);
  if (bytes == nullptr) throw std::bad_alloc();
  return {{static_cast<std::byte*>(bytes), [](void* all) { std::free(all); }}, size};
}

void Arena::reset() {
  // Blocks grow, so the last one soon holds all that a call needs.
  if (blocks_.size() > 1) blocks_.erase(blocks_.begin(), blocks_.end() - 1);
  used_ = 0;
}

void* Arena::do_allocate(std::size_t size, std::size_t alignment) {
  if (size > largest_in_arena) return std::pmr::new_delete_resource()->allocate(size, alignment);
  if (blocks_.empty() || used_ + size + alignment > blocks_.back().size) {
    const std::size_t doubled = blocks_.empty() ? first_block_size : 2 * blocks_.back().size;
    blocks_.push_back(new_block(std::max(doubled, 2 * (size + alignment))));
    used_ = 0;
  }
  const Block& block = blocks_.back();
  void* start = block.bytes.get() + used_;
  std::size_t space = block.size - used_;
  std::align(alignment, size, start, space);
  used_ = block.size - space + size;
  return start;
}

void Arena::do_deallocate(void* pointer, std::size_t size, std::size_t alignment) {
  if (size > largest_in_arena) {
    std::pmr::new_delete_resource()->deallocate(pointer, size, alignment);
  } else if (static_cast<std::byte*>(pointer) + size == blocks_.back().bytes.get() + used_) {
    used_ -= size;  // the newest allocation: its memory is still in the cache, so use it again
  }
}

}  // namespace navkiln
