#pragma once

#include <cstddef>
#include <cstdint>

namespace navkiln::levels {

// SplitMix64 (Steele, Lea and Flood, 2014). Unlike the standard distributions, it gives the same
// numbers on every platform. Draw in separate statements or inside braces: the order in which a
// call's arguments are evaluated is up to the compiler.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  double between(double low, double high) {
    return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
  }
  std::size_t below(std::size_t count) { return bits() % count; }
  bool chance(double probability) { return between(0, 1) < probability; }

 private:
  std::uint64_t state_;
};

}  // namespace navkiln::levels
