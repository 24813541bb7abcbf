#include <gtest/gtest.h>

#include <navkiln/kit/text.hpp>

namespace navkiln::kit {
namespace {

TEST(Numbers, FillTheirWordOrAreNone) {
  EXPECT_EQ(parse_number("+1.5e2"), 150);
  EXPECT_EQ(parse_number(".5"), 0.5);
  EXPECT_EQ(parse_number("1e-999"), 0);
  EXPECT_EQ(parse_number("-1e999"), -infinity);
  for (const char* word : {"", "+", "+-1", "1m", "1 ", "1,5", "0x10"}) {
    EXPECT_FALSE(parse_number(word)) << word;
  }
}

TEST(Numbers, OfOtherLocalesMayHaveACommaAndATrueMinus) {
  EXPECT_EQ(parse_local_number("\u22122,5E\u221201"), -0.25);
  for (const char* word : {"1,2,3", "1,234.5"}) EXPECT_FALSE(parse_local_number(word)) << word;
}

std::string doubt_about(const std::vector<std::string>& words) {
  DecimalMarks marks;
  for (std::size_t i = 0; i < words.size(); ++i) marks.notice(words[i], i + 1);
  return marks.doubt() ? marks.doubt()->problem : "";
}

TEST(DecimalMarks, AreTrustedOnlyIfNoCommaCanMarkThousands) {
  EXPECT_EQ(doubt_about({"1.234", "7"}), "");
  for (const char* clear : {"0,234", "1,23", "1234,567", "1,2e3"}) {
    EXPECT_EQ(doubt_about({"1,234", clear}), "") << clear;
  }
  EXPECT_EQ(doubt_about({"7", "-1,234"}), "the comma in \"-1,234\" may mark decimals or thousands");
  EXPECT_EQ(doubt_about({"1,5", "2.5"}),
            "\"1,5\" has a comma but \"2.5\" on line 2 has a point, so one may mark thousands");
}

}  // namespace
}  // namespace navkiln::kit
