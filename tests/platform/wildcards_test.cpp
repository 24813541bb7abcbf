#include "wildcards.hpp"

#include <fnmatch.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "random.hpp"
#include "support/files.hpp"

namespace navkiln::test {
namespace {

TEST(Wildcards, MatchAsFnmatchDoes) {
  const std::array parts{"a", "b", "1", "*",     "*",     "?",    "\\",   "/",           "é",
                         "]", "-", "!", "[a-b]", "[!1a]", "[^b]", "[]a]", "[[:digit:]]", "[a-]"};
  const std::array letters{"a", "a", "b", "1", "]", "-", "\\", "/", "é", "["};
  levels::Random random(1);
  int matches = 0;
  for (int i = 0; i < 100'000; ++i) {
    std::string pattern;
    std::string name;
    for (auto count = random.below(5); count > 0; --count)
      pattern += parts[random.below(parts.size())];
    if (random.chance(0.1)) pattern += "[a";
    for (auto count = random.below(5); count > 0; --count)
      name += letters[random.below(letters.size())];
    const bool expected = fnmatch(pattern.c_str(), name.c_str(), FNM_NOESCAPE) == 0;
    ASSERT_EQ(matches_wildcard(name, pattern), expected) << name << " " << pattern;
    matches += expected ? 1 : 0;
  }
  EXPECT_GT(matches, 5000);
}

TEST(Wildcards, ExpandThroughFoldersButFindNoHiddenFile) {
  const ScratchDir dir;
  for (const char* name :
       {"[x]/a/1.obj", "[x]/b/2.obj", "[x]/b/.3.obj", "[x]/b/4.txt", "[x]/5.obj"})
    dir.write(name, "");
  const auto both = testing::UnorderedElementsAre(dir / "[x]/a/1.obj", dir / "[x]/b/2.obj");
  EXPECT_THAT(expand_wildcard(dir / "[x]", "*/?*.obj"), both);
  EXPECT_THAT(expand_wildcard("elsewhere", (dir / "*/*/*.obj").string()), both);
  EXPECT_THAT(expand_wildcard(dir / "[x]", "*/gone.obj"), testing::IsEmpty());
}

}  // namespace
}  // namespace navkiln::test
