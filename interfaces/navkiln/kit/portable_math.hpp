#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <navkiln/kit/geometry/vec2.hpp>
#include <numbers>

// The last bits of the standard library's exp, sin, atan2 and so on differ between platforms. A
// rounding can turn on them, and a crowd magnifies them. These series use only operations that
// IEEE 754 fixes. Angles are in radians.
namespace navkiln::kit {

// e to the power of -x, for x from 0 to infinity. It is good to 12 digits, and the others to 15.
inline double decay(double x) {
  if (!(x < 700)) return 0;
  const int halvings = static_cast<int>(std::lround(x * std::numbers::log2e));
  const double rest = halvings * std::numbers::ln2 - x;
  double sum = 0;
  for (const double factorial : {3628800, 362880, 40320, 5040, 720, 120, 24, 6, 2, 1, 1}) {
    sum = sum * rest + 1 / factorial;
  }
  return std::ldexp(sum, -halvings);
}

// The cosine as x and the sine as z, of an angle of up to a million.
inline Vec2 direction_at(double angle) {
  // The head of a quarter turn is so short that its multiples are exact (Cody and Waite, 1980).
  constexpr double quarter_head = 0x1.921fb544p0;
  constexpr double quarter_tail = 0x1.0b4611a626331p-34;
  const double quarters = std::round(angle * (2 / std::numbers::pi));
  const double rest = angle - quarters * quarter_head - quarters * quarter_tail;
  const double square = rest * rest;
  double cosine = 1;
  double sine = 1;
  for (int power = 18; power > 2; power -= 2) {
    cosine = 1 - cosine * square / (power * (power - 1));
    sine = 1 - sine * square / (power * (power + 1));
  }
  const Vec2 reduced{1 - cosine * square / 2, rest - rest * (sine * square / 6)};
  const double quadrant = quarters - 4 * std::floor(quarters / 4);
  if (quadrant == 1) return {-reduced.z, reduced.x};
  if (quadrant == 2) return {-reduced.x, -reduced.z};
  return quadrant == 3 ? Vec2{reduced.z, -reduced.x} : reduced;
}

// The same, of an angle in whole turns.
inline Vec2 cosine_and_sine(double turns) {
  return direction_at(2 * std::numbers::pi * (turns - std::round(turns)));
}

inline double cos(double angle) { return direction_at(angle).x; }
inline double sin(double angle) { return direction_at(angle).z; }

inline double tan(double angle) {
  const Vec2 direction = direction_at(angle);
  return direction.z / direction.x;
}

// For finite numbers.
inline double atan2(double y, double x) {
  static constexpr std::array<double, 9> of_eighths{0.0,
                                                    0.12435499454676144,
                                                    0.24497866312686414,
                                                    0.35877067027057225,
                                                    0.4636476090008061,
                                                    0.5585993153435624,
                                                    0.6435011087932844,
                                                    0.7188299996216245,
                                                    0.7853981633974483};
  const double longer = std::max(std::abs(x), std::abs(y));
  const double ratio = longer > 0 ? std::min(std::abs(x), std::abs(y)) / longer : 0;
  if (std::isnan(ratio)) return ratio;

  // The tangent of what lies beyond the last whole eighth is small enough for a short series.
  const auto eighths = static_cast<int>(8 * ratio);
  const double rest = (ratio - eighths / 8.0) / (1 + ratio * (eighths / 8.0));
  const double square = rest * rest;
  double sum = 0;
  for (const double term :
       {1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 0.2, 1.0 / 3}) {
    sum = (term - sum) * square;
  }
  double angle = of_eighths[eighths] + (rest - rest * sum);
  if (std::abs(y) > std::abs(x)) angle = std::numbers::pi / 2 - angle;
  return std::copysign(std::signbit(x) ? std::numbers::pi - angle : angle, y);
}

inline double acos(double cosine) {
  return kit::atan2(std::sqrt((1 - cosine) * (1 + cosine)), cosine);
}

}  // namespace navkiln::kit
