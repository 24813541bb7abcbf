#pragma once

#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <type_traits>

namespace navkiln::kit {

// Whether large tables may count on the system to supply pages only as they are touched. The
// runtime clears it, so that a game's allocator sees all memory, and no more than is needed.
inline std::atomic<bool> pages_come_lazily = true;

// Items whose bytes start as zeros. With calloc, a short search on a large mesh pays for no more
// than it reaches.
template <class T>
  requires std::is_trivially_copyable_v<T>
class ZeroedTable {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return items_.get()[index]; }

  // Drops all items, for at least `count` new ones.
  void renew(std::size_t count) {
    items_.reset();
    size_ = 0;
    const std::size_t size = count + count / 16 + 1;  // with room for what edits add
    if (pages_come_lazily) {
      items_ = {static_cast<T*>(std::calloc(size, sizeof(T))), [](void* all) { std::free(all); }};
    } else {
      items_ = {static_cast<T*>(std::memset(::operator new(size * sizeof(T)), 0, size * sizeof(T))),
                [](void* all) { ::operator delete(all); }};
    }
    if (!items_) throw std::bad_alloc();
    size_ = size;
  }

 private:
  std::unique_ptr<T, void (*)(void*)> items_{nullptr, nullptr};
  std::size_t size_ = 0;
};

}  // namespace navkiln::kit
