#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <navkiln/geometry.hpp>

#include "words.hpp"

namespace navkiln::models {

// A type of number in a glTF buffer.
struct Component {
  std::size_t code;  // glTF's `componentType`
  std::size_t size;
  double unit;  // what stands for 1 when it is normalized
  double (*value)(const char* bytes);
};

template <class T>
constexpr Component component_of(std::size_t code) {
  return {code, sizeof(T), std::is_integral_v<T> ? std::numeric_limits<T>::max() : 1.0,
          number_at<T>};
}

inline constexpr std::array components{
    component_of<std::int8_t>(5120),  component_of<std::uint8_t>(5121),
    component_of<std::int16_t>(5122), component_of<std::uint16_t>(5123),
    component_of<std::int32_t>(5124), component_of<std::uint32_t>(5125),
    component_of<float>(5126)};

// A glTF accessor: `count` elements of `width` numbers each, all within their buffers.
struct Accessor {
  std::size_t count = 0;
  std::size_t width = 0;
  const Component* component = nullptr;
  bool normalized = false;
  const char* first = nullptr;  // null: all are zero
  std::size_t stride = 0;
  std::map<std::size_t, const char*> sparse;  // the elements that lie elsewhere

  [[nodiscard]] double at(std::size_t index, std::size_t column = 0) const {
    const char* element = first == nullptr ? nullptr : first + index * stride;
    if (const auto found = sparse.find(index); found != sparse.end()) element = found->second;
    if (element == nullptr) return 0;
    const double value = component->value(element + column * component->size);
    return normalized && component->unit > 1 ? std::max(value / component->unit, -1.0) : value;
  }

  [[nodiscard]] Vec3 point(std::size_t index, std::size_t column = 0) const {
    return {at(index, column), at(index, column + 1), at(index, column + 2)};
  }
};

}  // namespace navkiln::models
