#pragma once

#include <bit>
#include <cstring>
#include <navkiln/error.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Binary formats. They are little-endian, and their records are copied as they lie in memory.
namespace navkiln::kit {

static_assert(std::endian::native == std::endian::little);

template <class T>
void append_bytes(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

template <class T>
void append_bytes(std::string& bytes, const std::vector<T>& values) {
  const auto raw = std::as_bytes(std::span(values));
  bytes.append(reinterpret_cast<const char*>(raw.data()), raw.size());
}

// Reads a file from front to back, and never past its end. `what` names a thing for messages.
class ByteReader {
 public:
  ByteReader(std::string path, std::string_view bytes, std::size_t start = 0)
      : path_(std::move(path)), bytes_(bytes), at_(start) {}

  [[nodiscard]] std::size_t position() const { return at_; }
  [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }

  std::string_view take(std::size_t size, std::string_view what) {
    if (size > left()) cut_short(what);
    at_ += size;
    return bytes_.substr(at_ - size, size);
  }

  template <class T>
  T read(std::string_view what) {
    T value;
    const std::string_view bytes = take(sizeof(T), what);
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }

  template <class T>
  std::vector<T> read(std::size_t count, std::string_view what) {
    if (count > left() / sizeof(T)) cut_short(what);
    std::vector<T> values(count);
    for (T& value : values) value = read<T>(what);
    return values;
  }

  [[noreturn]] void fail(const std::string& problem) const {
    throw Error(path_ + ": byte " + std::to_string(at_) + ": " + problem,
                "the file is cut short or damaged: copy or export it again");
  }

 private:
  [[noreturn]] void cut_short(std::string_view what) const {
    fail("the data ends at byte " + std::to_string(bytes_.size()) + ", within " +
         std::string(what));
  }

  std::string path_;
  std::string_view bytes_;
  std::size_t at_;
};

}  // namespace navkiln::kit
