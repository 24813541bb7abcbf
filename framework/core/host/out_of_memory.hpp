#pragma once

#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

namespace navkiln {

// A failed allocation, with what the memory was for and how to need less.
class OutOfMemory : public std::bad_alloc {
 public:
  explicit OutOfMemory(const std::string& message) : message_(message) {}

  [[nodiscard]] const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;  // unlike a string, it is copied without throwing
};

// Call where a `std::bad_alloc` is caught. `job` follows "while", as "reading the level a.obj"
// does. A failure that is named already keeps its name, which is the more exact.
[[noreturn]] void rethrow_out_of_memory(std::string_view job, std::string_view remedy);

// The same for one of the host's steps in a bake or an import, such as "stitch".
[[noreturn]] void rethrow_out_of_memory_in_step(std::string_view step);

// How a plugin of that stage can be made to need less.
std::string_view memory_remedy(std::string_view stage);

template <class Work>
decltype(auto) naming_memory_use(std::string_view job, std::string_view remedy, const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    rethrow_out_of_memory(job, remedy);
  }
}

}  // namespace navkiln
