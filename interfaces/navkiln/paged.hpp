#pragma once

#include <cstdint>
#include <navkiln/id.hpp>

namespace navkiln {

// Reads like a `Table`, but its items lie in pages that versions of a mesh share. It owns nothing.
template <class IdType, class T>
class Paged {
 public:
  static constexpr std::uint32_t page_size = 64;

  Paged() = default;
  Paged(const T* const* pages, std::uint32_t size) : pages_(pages), size_(size) {}

  const T& operator[](IdType id) const {
    return pages_[id.value / page_size][id.value % page_size];
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] IdRange<IdType> ids() const { return {IdType(0), IdType(size_)}; }
  [[nodiscard]] bool holds(IdType id) const { return id.value < size_; }

 private:
  const T* const* pages_ = nullptr;
  std::uint32_t size_ = 0;
};

}  // namespace navkiln
