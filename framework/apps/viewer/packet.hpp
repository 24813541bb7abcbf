#pragma once

#include <cstdint>
#include <navkiln/geometry.hpp>
#include <string>
#include <vector>

namespace navkiln::viewer {

// Arrays of 32-bit numbers, each after its length, which page/api.js reads without copying.
class Packet {
 public:
  explicit Packet(Vec3 origin) : origin_(origin) {}

  template <class Number>
    requires(sizeof(Number) == sizeof(std::uint32_t))
  Packet& numbers(const std::vector<Number>& values) {
    const auto count = static_cast<std::uint32_t>(values.size());
    append(&count, 1);
    if (count > 0) append(values.data(), count);
    return *this;
  }

  // Three floats each, counted from the origin.
  Packet& points(const std::vector<Vec3>& values) {
    std::vector<float> flat;
    flat.reserve(3 * values.size());
    for (const Vec3& value : values) {
      const auto [x, y, z] = value - origin_;
      flat.insert(flat.end(),
                  {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
    }
    return numbers(flat);
  }

  // UTF-8, filled up with spaces to whole numbers.
  Packet& text(std::string value) {
    const auto count = static_cast<std::uint32_t>((value.size() + 3) / 4);
    value.resize(count * sizeof(std::uint32_t), ' ');
    append(&count, 1);
    append(value.data(), count);
    return *this;
  }

  std::string take() { return std::move(bytes_); }

 private:
  void append(const void* values, std::size_t count) {
    bytes_.append(static_cast<const char*>(values), count * sizeof(std::uint32_t));
  }

  Vec3 origin_;
  std::string bytes_;
};

}  // namespace navkiln::viewer
