#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <vector>

namespace navkiln {

// Hands out memory by moving a pointer, and takes it all back at once. Once warm, it allocates
// nothing. Very large blocks go to the heap, so that a level baked as one tile can free them.
class Arena final : public std::pmr::memory_resource {
 public:
  void reset();

 private:
  struct Block {
    std::unique_ptr<std::byte, void (*)(void*)> bytes;
    std::size_t size = 0;
  };

  static Block new_block(std::size_t size);

  void* do_allocate(std::size_t size, std::size_t alignment) override;
  void do_deallocate(void* pointer, std::size_t size, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  std::vector<Block> blocks_;
  std::size_t used_ = 0;  // of the last block
};

}  // namespace navkiln
