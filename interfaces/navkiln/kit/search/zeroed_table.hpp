#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

namespace navkiln::kit {

// Items whose bytes start as zeros. With calloc, the system supplies pages only as they are
// touched, so a short search on a large mesh pays for no more than it reaches.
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
    items_.reset(static_cast<T*>(std::calloc(size, sizeof(T))));
    if (!items_) throw std::bad_alloc();
    size_ = size;
  }

 private:
  struct Free {
    void operator()(T* items) const { std::free(items); }
  };

  std::unique_ptr<T, Free> items_;
  std::size_t size_ = 0;
};

}  // namespace navkiln::kit
