#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

namespace navkiln {

// Throws the `std::system_error` for `errno`.
[[noreturn]] void throw_errno();
[[noreturn]] void throw_errno(int code);

// Owns an open file, pipe or socket. Its failures throw `std::system_error`.
class Descriptor {
 public:
  explicit Descriptor(int handle = -1) : handle_(handle) {}
  Descriptor(Descriptor&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Descriptor();

  // Takes what a call of the system has just returned, or throws for its failure.
  static Descriptor checked(int handle) {
    if (handle < 0) throw_errno();
    return Descriptor(handle);
  }

  [[nodiscard]] int get() const { return handle_; }

  // 0 at the end.
  [[nodiscard]] std::size_t read_some(std::span<char> bytes) const;
  [[nodiscard]] std::uint64_t size() const;

  // Any thread may call it. A file that ends too soon is `ENODATA`.
  void read_at(std::uint64_t offset, std::span<char> bytes) const;

  void write_all(std::string_view content) const;

  // What was written is on the disk when this returns.
  void sync() const;

 private:
  int handle_;
};

}  // namespace navkiln
