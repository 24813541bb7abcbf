#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>

namespace navkiln::kit {

// What kit/lanes.hpp uses of GCC's vector types, in standard C++. A number stands for itself in
// each lane, and a comparison gives -1 for true.
template <class T>
struct alignas(16) PlainLanes {
  static constexpr std::size_t size = 16 / sizeof(T);
  using Truths = PlainLanes<
      std::conditional_t<sizeof(T) == 8, std::int64_t,
                         std::conditional_t<sizeof(T) == 4, std::int32_t, std::int16_t>>>;

  T lanes[size];

  constexpr T& operator[](std::size_t lane) { return lanes[lane]; }
  constexpr T operator[](std::size_t lane) const { return lanes[lane]; }

  // Either side of an operator.
  struct Operand {
    T lanes[size];

    constexpr Operand(const PlainLanes& all) : lanes{} {
      for (std::size_t i = 0; i < size; ++i) lanes[i] = all[i];
    }
    constexpr Operand(T each) : lanes{} {
      for (T& lane : lanes) lane = each;
    }
  };

  friend constexpr PlainLanes operator+(Operand a, Operand b) { return map(a, b, std::plus()); }
  friend constexpr PlainLanes operator-(Operand a, Operand b) { return map(a, b, std::minus()); }
  friend constexpr PlainLanes operator/(Operand a, Operand b) { return map(a, b, std::divides()); }
  friend constexpr PlainLanes operator*(Operand a, Operand b) {
    return map(a, b, std::multiplies());
  }
  constexpr PlainLanes operator-() const { return *this * static_cast<T>(-1); }
  constexpr PlainLanes operator&(Operand b) const { return map(*this, b, std::bit_and()); }
  constexpr PlainLanes operator|(Operand b) const { return map(*this, b, std::bit_or()); }
  constexpr PlainLanes& operator|=(Operand b) { return *this = *this | b; }

  constexpr Truths operator<(Operand b) const { return test(b, std::less()); }
  constexpr Truths operator>(Operand b) const { return test(b, std::greater()); }
  constexpr Truths operator<=(Operand b) const { return test(b, std::less_equal()); }
  constexpr Truths operator>=(Operand b) const { return test(b, std::greater_equal()); }
  constexpr Truths operator!=(Operand b) const { return test(b, std::not_equal_to()); }

 private:
  template <class Operation>
  static constexpr PlainLanes map(Operand a, Operand b, Operation operation) {
    PlainLanes result{};
    for (std::size_t i = 0; i < size; ++i)
      result[i] = static_cast<T>(operation(a.lanes[i], b.lanes[i]));
    return result;
  }

  template <class Comparison>
  [[nodiscard]] constexpr Truths test(Operand b, Comparison holds) const {
    Truths result{};
    for (std::size_t i = 0; i < size; ++i) result[i] = holds(lanes[i], b.lanes[i]) ? -1 : 0;
    return result;
  }
};

}  // namespace navkiln::kit
