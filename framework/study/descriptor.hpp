#pragma once

#include <unistd.h>

#include <utility>

namespace navkiln::study {

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int handle = -1) : handle_(handle) {}
  Descriptor(Descriptor&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Descriptor() {
    if (handle_ >= 0) close(handle_);
  }

  [[nodiscard]] int get() const { return handle_; }

 private:
  int handle_;
};

}  // namespace navkiln::study
