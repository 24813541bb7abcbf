#pragma once

#include <xxhash.h>

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace navkiln {

// The hash of what something was made from. Values must have no padding.
class InputHash {
 public:
  explicit InputHash(std::uint64_t start = 0) : value_(start) {}

  template <class Value>
    requires std::is_trivially_copyable_v<Value>
  InputHash& add(const Value& value) {
    value_ = XXH3_64bits_withSeed(&value, sizeof(Value), value_);
    return *this;
  }

  InputHash& add_text(std::string_view text) {
    value_ = XXH3_64bits_withSeed(text.data(), text.size(), value_);
    return *this;
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_;
};

}  // namespace navkiln
