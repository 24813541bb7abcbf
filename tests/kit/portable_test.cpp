// What stands in for the parts of a compiler and its C library that differ between platforms.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <navkiln/kit/geometry/segments.hpp>
#include <navkiln/kit/lanes.hpp>
#include <navkiln/kit/plain_lanes.hpp>
#include <navkiln/kit/portable_math.hpp>

#include "random.hpp"

namespace navkiln::test {
namespace {

using std::numbers::pi;

TEST(PortableMath, AnglesAgreeWithTheCLibraryTo15Digits) {
  levels::Random random(1);
  for (int i = 0; i < 20'000; ++i) {
    const double angle = random.between(-1, 1) * std::pow(10, random.between(-3, 6));
    const double x = random.between(-1, 1);
    ASSERT_NEAR(kit::sin(angle), std::sin(angle), 4e-16) << angle;
    ASSERT_NEAR(kit::cos(angle), std::cos(angle), 4e-16) << angle;
    ASSERT_NEAR(kit::tan(1.5 * x) / std::tan(1.5 * x), 1, 1e-15) << x;
    ASSERT_NEAR(kit::atan2(angle, x) / std::atan2(angle, x), 1, 1e-15) << angle << " " << x;
    ASSERT_NEAR(kit::acos(x) / std::acos(x), 1, 1e-15) << x;
  }
}

TEST(PortableMath, IsExactOnTheAxesAndDiagonals) {
  for (const double y : {-2.0, -0.0, 0.0, 2.0}) {
    for (const double x : {-2.0, -0.0, 0.0, 2.0}) EXPECT_EQ(kit::atan2(y, x), std::atan2(y, x));
  }
  EXPECT_EQ(kit::cos(0), 1);
  EXPECT_EQ(kit::sin(0), 0);
  EXPECT_EQ(kit::sin(pi / 2), 1);
  EXPECT_GT(kit::tan(pi / 2), 1e15);
  EXPECT_TRUE(std::isnan(kit::sin(NAN)));
}

TEST(PortableMath, TheErrorOfAProductIsThatOfAnExactFma) {
  levels::Random random(2);
  for (int i = 0; i < 20'000; ++i) {
    const double a = random.between(-1e7, 1e7);
    const double b = random.between(-1, 1);
    ASSERT_EQ(kit::error_of_product(a, b), std::fma(a, b, -(a * b)));
  }
}

template <class Lanes>
auto bits_of(Lanes lanes) {
  return std::bit_cast<std::array<std::uint32_t, 4>>(lanes);
}

TEST(PlainLanes, GiveTheBitsOfVectorTypes) {
  const auto results = []<class Lanes>(Lanes a, Lanes b) {
    return std::array{
        bits_of(a + b * 2.5F), bits_of(3.0F - a / b),          bits_of(-a),
        bits_of(a < b),        bits_of((a >= b) | (a > 1.0F)), bits_of((a <= b) & (a != b))};
  };
  using Plain = kit::PlainLanes<float>;
  EXPECT_EQ(results(Plain{1.1F, -0.0F, 7, 2}, Plain{3, 1e-3F, 7, -INFINITY}),
            results(kit::FloatLanes{1.1F, -0.0F, 7, 2}, kit::FloatLanes{3, 1e-3F, 7, -INFINITY}));
}

}  // namespace
}  // namespace navkiln::test
