#pragma once

#include <array>
#include <bit>
#include <cstdint>

#if !defined(__GNUC__) || defined(NAVKILN_PLAIN_LANES)
#include <navkiln/kit/plain_lanes.hpp>
#endif

// Numbers that share a vector register of 128 bits. They are GCC's vector types where the compiler
// has those, and `PlainLanes` elsewhere. Both give the same bits.
namespace navkiln::kit {

#if defined(__GNUC__) && !defined(NAVKILN_PLAIN_LANES)
using FloatLanes [[gnu::vector_size(16)]] = float;
using DoubleLanes [[gnu::vector_size(16)]] = double;
using ShortLanes [[gnu::vector_size(16)]] = std::uint16_t;
using IntLanes [[gnu::vector_size(16)]] = std::int32_t;
using LongLanes [[gnu::vector_size(16)]] = std::int64_t;

template <class Lanes>
Lanes least(Lanes a, Lanes b) {
  return a < b ? a : b;
}

template <class Lanes>
Lanes most(Lanes a, Lanes b) {
  return a > b ? a : b;
}

inline FloatLanes to_floats(IntLanes all) { return __builtin_convertvector(all, FloatLanes); }
inline IntLanes truncated(FloatLanes all) { return __builtin_convertvector(all, IntLanes); }

// The lanes of `a` count from 0, and those of `b` from 4.
template <int... Lane>
FloatLanes picked(FloatLanes a, FloatLanes b) {
  return __builtin_shufflevector(a, b, Lane...);
}
#else
using FloatLanes = PlainLanes<float>;
using DoubleLanes = PlainLanes<double>;
using ShortLanes = PlainLanes<std::uint16_t>;
using IntLanes = PlainLanes<std::int32_t>;
using LongLanes = PlainLanes<std::int64_t>;

template <class Lanes>
Lanes least(Lanes a, Lanes b) {
  for (std::size_t i = 0; i < Lanes::size; ++i) a[i] = a[i] < b[i] ? a[i] : b[i];
  return a;
}

template <class Lanes>
Lanes most(Lanes a, Lanes b) {
  for (std::size_t i = 0; i < Lanes::size; ++i) a[i] = a[i] > b[i] ? a[i] : b[i];
  return a;
}

inline FloatLanes to_floats(IntLanes all) {
  const auto at = [&](int lane) { return static_cast<float>(all[lane]); };
  return {at(0), at(1), at(2), at(3)};
}

inline IntLanes truncated(FloatLanes all) {
  const auto at = [&](int lane) { return static_cast<std::int32_t>(all[lane]); };
  return {at(0), at(1), at(2), at(3)};
}

template <int... Lane>
FloatLanes picked(FloatLanes a, FloatLanes b) {
  return {(Lane < 4 ? a : b)[Lane % 4]...};
}
#endif

// A bit for each lane of a comparison.
inline unsigned mask_of(IntLanes truths) {
#if defined(__GNUC__) && defined(__SSE__) && !defined(NAVKILN_PLAIN_LANES)
  return __builtin_ia32_movmskps(std::bit_cast<FloatLanes>(truths));
#else
  const IntLanes bits = truths & IntLanes{1, 2, 4, 8};
  return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

inline bool any(IntLanes truths) { return mask_of(truths) != 0; }

inline std::array<FloatLanes, 4> transposed(FloatLanes a, FloatLanes b, FloatLanes c,
                                            FloatLanes d) {
  const FloatLanes ab_low = picked<0, 4, 1, 5>(a, b);
  const FloatLanes cd_low = picked<0, 4, 1, 5>(c, d);
  const FloatLanes ab_high = picked<2, 6, 3, 7>(a, b);
  const FloatLanes cd_high = picked<2, 6, 3, 7>(c, d);
  return {picked<0, 1, 4, 5>(ab_low, cd_low), picked<2, 3, 6, 7>(ab_low, cd_low),
          picked<0, 1, 4, 5>(ab_high, cd_high), picked<2, 3, 6, 7>(ab_high, cd_high)};
}

}  // namespace navkiln::kit
