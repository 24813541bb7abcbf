#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace navkiln {

// A 32-bit index that only fits tables of its own kind. It starts as "none".
template <class Tag>
struct Id {
  static constexpr std::uint32_t none = UINT32_MAX;
  std::uint32_t value = none;

  constexpr Id() = default;
  constexpr explicit Id(std::size_t index) : value(static_cast<std::uint32_t>(index)) {}

  [[nodiscard]] constexpr bool valid() const { return value != none; }
  constexpr Id operator+(std::uint32_t steps) const { return Id(value + steps); }
  constexpr auto operator<=>(const Id&) const = default;
};

// The ids from `first` up to, and without, `last`.
template <class IdType>
struct IdRange {
  IdType first{0};
  IdType last{0};

  struct Iterator {
    IdType id;
    constexpr IdType operator*() const { return id; }
    constexpr void operator++() { ++id.value; }
    constexpr bool operator==(const Iterator&) const = default;
  };

  [[nodiscard]] constexpr Iterator begin() const { return {first}; }
  [[nodiscard]] constexpr Iterator end() const { return {last}; }
  [[nodiscard]] constexpr std::uint32_t size() const { return last.value - first.value; }
  [[nodiscard]] constexpr bool empty() const { return first == last; }

  // The range as a ring: after the last comes the first.
  [[nodiscard]] constexpr IdType after(IdType id) const { return id + 1 == last ? first : id + 1; }
  [[nodiscard]] constexpr IdType before(IdType id) const {
    return IdType((id == first ? last : id).value - 1);
  }
};

using Memory = std::pmr::memory_resource;

// A flat array. Pass `context.scratch()` to its constructor, and it costs no heap allocation.
template <class T>
using Array = std::pmr::vector<T>;

// A flat array that is indexed by one kind of id.
template <class IdType, class T>
class Table : public Array<T> {
 public:
  using Array<T>::Array;

  T& operator[](IdType id) { return Array<T>::operator[](id.value); }
  const T& operator[](IdType id) const { return Array<T>::operator[](id.value); }
  std::span<const T> operator[](IdRange<IdType> range) const {
    return {this->data() + range.first.value, range.size()};
  }

  [[nodiscard]] IdType next_id() const { return IdType(this->size()); }
  [[nodiscard]] IdRange<IdType> ids() const { return {IdType(0), next_id()}; }
  [[nodiscard]] bool holds(IdType id) const { return id.value < this->size(); }

  IdType add(const T& item) {
    this->push_back(item);
    return IdType(this->size() - 1);
  }
};

using VertexId = Id<struct VertexTag>;
using CornerId = Id<struct CornerTag>;
using PolygonId = Id<struct PolygonTag>;
using PartId = Id<struct PartTag>;

}  // namespace navkiln
